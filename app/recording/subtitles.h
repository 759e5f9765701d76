/* `--subtitles`: the calls as captions, by the clock of a player that shows the video. */
#ifndef STACKO_APP_RECORDING_SUBTITLES_H
#define STACKO_APP_RECORDING_SUBTITLES_H

#include "app/recording/recording.h"

/* SRT if the name ends so, and otherwise WebVTT. */
bool stk_subtitles_write(const StkRecording *recording, const char *path, GError **error);

/* Appends a cue of plain text; to an empty file, after the header. */
void stk_webvtt_append(GString *file, StkSpan span, const char *text);

#endif

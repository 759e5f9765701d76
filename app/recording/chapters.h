/* `--chapters`: where each game and each highlight begins. */
#ifndef STACKO_APP_RECORDING_CHAPTERS_H
#define STACKO_APP_RECORDING_CHAPTERS_H

#include "app/recording/recording.h"

/* StkVideoChapter items in their order, the first at the start of the recording's span. Free with
 * g_array_unref(). */
GArray *stk_chapters_new(const StkRecording *recording);

/* By the name's ending: a list for a video's description (.txt), FFmpeg's metadata (.ffmeta), or
 * else WebVTT. */
bool stk_chapters_write(const StkRecording *recording, const char *path, GError **error);

#endif

/* The videos that are made from a recording. They are made in a second pass, so that each call
 * shows at the moment of its move, and as it stands after every correction. */
#ifndef STACKO_APP_RECORDING_FILM_H
#define STACKO_APP_RECORDING_FILM_H

#include "app/recording/recording.h"

/* Fails if the encoders for a file of that name are missing. */
bool stk_film_check(const char *path, GError **error);

/* A recording must be at hand; the highlights pass over those that are not. */

/* `--annotate`: the span, with the calls drawn on it. */
bool stk_film_write(const StkRecording *recording, const char *path, GError **error);

/* `--highlights`: those of all the recordings, joined, with captions. If there are none, it warns
 * and writes nothing. */
bool stk_film_write_highlights(const GPtrArray *recordings, const char *path, GError **error);

/* One part, with nothing drawn on it. */
bool stk_film_write_clip(const StkRecording *recording, StkSpan span, const char *path,
                         GError **error);

#endif

/* Writes a recording again with something drawn on it, as an MP4 file that any phone plays:
 * upright, H.264 in 8-bit 4:2:0, AAC sound, and the index first. */
#ifndef STACKO_PIPELINES_RECORDING_ENCODING_H
#define STACKO_PIPELINES_RECORDING_ENCODING_H

#include "pipelines/draw/canvas.h"
#include "pipelines/recording/playback.h"

typedef struct {
    const char *path;
    StkSpan span;
    StkProgress progress;
    int width; /* of the upright picture; one larger than 1080p is scaled down to that */
    int height;
    const char *output;
    const char *scratch; /* a file for the frames, until the index is known */
    /* Runs on a streaming thread. */
    void (*paint)(void *user, double time, StkCanvas *canvas);
    void *user;
} StkEncoding;

/* Fails if an encoder is missing, so that this can be said before any work is done. */
bool stk_can_encode(GError **error);

/* See stk_play(). */
bool stk_encode(const StkEncoding *encoding, GError **error);

#endif

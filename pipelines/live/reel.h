/* The last few seconds as small frames, for the slow replay of a fall. They stay in memory, and are
 * neither encoded nor saved until somebody asks. */
#ifndef STACKO_PIPELINES_LIVE_REEL_H
#define STACKO_PIPELINES_LIVE_REEL_H

#include <gst/gst.h>

typedef struct StkReel StkReel;

typedef struct {
    double time;
    GstSample *frame;
} StkStill;

StkReel *stk_reel_new(void);
void stk_reel_free(StkReel *reel);

/* Keeps a small copy of `frame` if one is due; few are while the picture is `idle`. For one thread
 * at a time. */
void stk_reel_offer(StkReel *reel, GstSample *frame, double time, gboolean idle);

/* The StkStill from `from` to `to` seconds, in order. Any thread may call it. */
GArray *stk_reel_cut(StkReel *reel, double from, double to);

#endif

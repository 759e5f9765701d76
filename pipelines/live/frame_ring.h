/* The last few seconds as small frames, for the slow replay of a fall. They stay in memory, and are
 * neither encoded nor saved until somebody asks. */
#ifndef STACKO_PIPELINES_LIVE_FRAME_RING_H
#define STACKO_PIPELINES_LIVE_FRAME_RING_H

#include <gst/gst.h>

typedef struct StkFrameRing StkFrameRing;

typedef struct {
    double time;
    GstSample *frame;
} StkTimedFrame;

StkFrameRing *stk_frame_ring_new(void);
void stk_frame_ring_free(StkFrameRing *ring);

/* Keeps a small copy of `frame` if one is due; few are while the picture is `idle`. For one thread
 * at a time. */
void stk_frame_ring_offer(StkFrameRing *ring, GstSample *frame, double time, gboolean idle);

/* The StkTimedFrame from `from` to `to` seconds, in order. Any thread may call it. */
GArray *stk_frame_ring_cut(StkFrameRing *ring, double from, double to);

#endif

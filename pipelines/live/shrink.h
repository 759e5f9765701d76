/* Small copies of frames, and JPEGs of them. */
#ifndef STACKO_PIPELINES_LIVE_SHRINK_H
#define STACKO_PIPELINES_LIVE_SHRINK_H

#include <gst/video/video.h>

/* Scales frames down within their own pixel format, which reads only the rows that it needs. It
 * belongs to one thread at a time. */
typedef struct StkShrinker StkShrinker;

StkShrinker *stk_shrinker_new(int longest_side);
void stk_shrinker_free(StkShrinker *shrinker);

/* Returns the small frame, or NULL if `frame` can't be read. Takes over `spare`, an earlier result
 * or NULL, and draws on it if nobody else holds it. */
GstSample *stk_shrink(StkShrinker *shrinker, GstSample *frame, GstSample *spare);

/* NULL if `frame` can't be read. */
GBytes *stk_frame_to_jpeg(GstSample *frame);

#endif

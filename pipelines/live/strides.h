/* Repairs frames whose rows are padded without saying so. */
#ifndef STACKO_PIPELINES_LIVE_STRIDES_H
#define STACKO_PIPELINES_LIVE_STRIDES_H

#include <gst/video/video.h>

/* libcamera before 0.5.1 pads NV12 rows and attaches no GstVideoMeta, which shears the picture.
 * Where the size of `buffer` gives the stride away, this attaches the meta. `buffer` is writable.
 */
void stk_declare_strides(GstBuffer *buffer, const GstVideoInfo *info);

#endif

/* GStreamer's video frames as vision takes them. */
#ifndef STACKO_PIPELINES_ELEMENT_VIDEO_FRAME_H
#define STACKO_PIPELINES_ELEMENT_VIDEO_FRAME_H

#include <gst/video/video.h>

#include "vision/frame.h"

/* The layouts that an StkFrame can describe, in the order that a converter should prefer. NV61 and
 * VYUY are left out, because GStreamer 1.22 misstates where their components lie. */
#define STK_VIDEO_FORMATS                                                                          \
    "{ I420, NV12, YV12, NV21, Y42B, NV16,  Y444, NV24, Y41B, YUY2, UYVY, YVYU,  "                 \
    "A420, AYUV, RGB, BGR, RGBx, BGRx, xRGB, xBGR, RGBA, BGRA, ARGB, ABGR, GBR }"

/* A view of `video`, which has one of those layouts, valid for as long as it stays mapped. */
StkFrame stk_frame_from_video(const GstVideoFrame *video);

StkTransfer stk_video_transfer(const GstVideoInfo *info);

/* A sample's picture, for as long as it stays mapped. Zero it to begin. */
typedef struct {
    StkFrame frame;
    GstVideoFrame video;
} StkMappedFrame;

/* `sample` has one of those layouts. Unmapping what was never mapped does nothing. */
bool stk_sample_map(GstSample *sample, StkMappedFrame *mapped);
void stk_sample_unmap(StkMappedFrame *mapped);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StkMappedFrame, stk_sample_unmap)

/* A copy to keep, since a camera can't spare one of its own buffers for long. */
GstSample *stk_sample_copy(GstSample *sample);

#endif

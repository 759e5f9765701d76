/* What every pipeline of the program needs. */
#ifndef STACKO_PIPELINES_LAUNCH_H
#define STACKO_PIPELINES_LAUNCH_H

#include <gst/gst.h>
#include <stdbool.h>

/* Starts GStreamer and registers stackovision. Call it before building a pipeline, and no sooner:
 * it takes longer than reading a photo. Later calls do nothing. */
bool stk_gstreamer_init(GError **error);

/* Has the sink pad of `sink` accept frames with padded rows (GstVideoMeta). Unless told so, a
 * decoder copies every frame, and neither fakesink nor appsink tells it. */
void stk_accept_padded_frames(GstElement *sink);

#endif

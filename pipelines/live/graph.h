/* The GStreamer pipeline that brings raw frames out of each kind of source. */
#ifndef STACKO_PIPELINES_LIVE_GRAPH_H
#define STACKO_PIPELINES_LIVE_GRAPH_H

#include <gst/gst.h>

#include "pipelines/live/libcamera.h"
#include "pipelines/live/source.h"

#define STK_GRAPH_CAMERA "camera" /* the name of the source element, if it has just one */
#define STK_GRAPH_SINK "frames"   /* the name of the sink, which waits for no clock */

/* A pipeline in the NULL state, owned by the caller. `source` is not STK_SOURCE_ANY_CAMERA. */
GstElement *stk_graph_new(const StkSource *source, GError **error);

/* Has the pipeline of a STK_SOURCE_LIBCAMERA make `request`, before it starts. */
void stk_graph_request(GstElement *pipeline, const char *id, StkLibcameraRequest request);

/* A reference to its source element, whatever a description calls it; NULL if it has none. */
GstElement *stk_graph_camera(GstElement *pipeline);

#endif

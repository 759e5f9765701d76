/* The GStreamer pipeline that brings raw frames out of each kind of source. */
#ifndef STACKO_PIPELINES_LIVE_GRAPH_H
#define STACKO_PIPELINES_LIVE_GRAPH_H

#include <gst/gst.h>

#include "pipelines/live/source.h"

#define STK_GRAPH_CAMERA                                                                           \
    "camera"                    /* the name of the source element; a description may have none     \
                                 */
#define STK_GRAPH_SINK "frames" /* the name of the sink, which waits for no clock */

/* A pipeline in the NULL state, owned by the caller. `source` is not STK_SOURCE_ANY_CAMERA. */
GstElement *stk_graph_new(const StkSource *source, GError **error);

/* A reference to its source element, whatever a description calls it; NULL if it has none. */
GstElement *stk_graph_camera(GstElement *pipeline);

#endif

/* The stackovision element: passes video through untouched, and posts what it sees of a game on
 * the bus (message.h).
 *
 *   gst-launch-1.0 -m filesrc location=game.mp4 ! decodebin ! videoconvert ! \
 *       videoflip video-direction=auto ! stackovision ! fakesink
 *
 * Its property "finish-on-eos" (default true) has it report, at the end of the stream, what was
 * waiting for more evidence. Turn it off where the end is an outage and the game goes on. */
#ifndef STACKO_PIPELINES_ELEMENT_STACKOVISION_H
#define STACKO_PIPELINES_ELEMENT_STACKOVISION_H

#include <gst/video/gstvideofilter.h>

#include "pipelines/element/shared_watcher.h"

#define STK_TYPE_VISION (stk_vision_get_type())
G_DECLARE_FINAL_TYPE(StkVision, stk_vision, STK, VISION, GstVideoFilter)

/* Makes the element known by name. `plugin` is NULL in a program that links it in. */
gboolean stk_vision_register(GstPlugin *plugin);

/* An element that feeds `shared`, and holds a reference to it. It needs no registering. */
GstElement *stk_vision_new(StkSharedWatcher *shared);

/* Replaces the shared watcher of a stopped element that was made by name. Without one, the element
 * follows a new game each time that it starts. */
void stk_vision_set_watcher(StkVision *vision, StkSharedWatcher *shared);

#endif

/* A camera's exposure, white balance and focus, as far as its source element offers them. Each
 * property is looked up first, so any element will do, and a stream simply has none. */
#ifndef STACKO_PIPELINES_LIVE_CONTROLS_H
#define STACKO_PIPELINES_LIVE_CONTROLS_H

#include <gst/gst.h>
#include <stdbool.h>

/* The mains frequency, 50 or 60, in a time zone such as "Asia/Ulaanbaatar". */
int stk_mains_in_zone(const char *zone);

/* Lets the camera adjust itself, to exposures that hide the flicker of `mains` hertz. */
void stk_camera_release(GstElement *camera, int mains);

/* Keeps the camera as it is now. Returns false if it has no such controls. A USB camera stays so
 * after the program ends, so release it before that. */
bool stk_camera_hold(GstElement *camera, int mains);

#endif

/* What to ask of libcamerasrc, which can't be asked beforehand what its camera can do. */
#ifndef STACKO_PIPELINES_LIVE_LIBCAMERA_H
#define STACKO_PIPELINES_LIVE_LIBCAMERA_H

#include <gst/gst.h>

/* Each is tried when the camera has refused the one before. */
typedef enum {
    STK_LIBCAMERA_BEST,
    STK_LIBCAMERA_FIXED_FOCUS, /* libcamera 0.1 to 0.3 fail if a fixed lens is asked to focus */
    STK_LIBCAMERA_ANY_SIZE,
    STK_LIBCAMERA_REQUESTS,
} StkLibcameraRequest;

/* The caps for the camera with libcamera's `id`, which may be NULL. */
GstCaps *stk_libcamera_caps(const char *id, StkLibcameraRequest request);

/* Sets up `camera`, a libcamerasrc that has not started. */
void stk_libcamera_set_focus(GstElement *camera, StkLibcameraRequest request);

/* Whether `id` is that of a USB webcam, which libcamera lists too, but can't give as NV12. */
gboolean stk_libcamera_is_usb(const char *id);

#endif

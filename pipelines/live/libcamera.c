#include "pipelines/live/libcamera.h"

#include <string.h>

typedef struct {
    const char *sensor; /* as the device tree names it, within the camera's id */
    int width;
    int height;
} SensorSize;

/* Sizes that take the sensor's full width, in rows that need no padding. At 1920×1080, Modules 1
 * and 2 would crop, and the Global Shutter camera has too few pixels. */
static const SensorSize SENSOR_SIZES[] = {
    {"ov5647", 1280, 960},
    {"imx219", 1600, 1200},
    {"imx296", 1408, 1056},
};

static SensorSize size_for(const char *id)
{
    for (size_t i = 0; id && i < G_N_ELEMENTS(SENSOR_SIZES); i++)
        if (strstr(id, SENSOR_SIZES[i].sensor))
            return SENSOR_SIZES[i];
    return (SensorSize){NULL, 1920, 1080};
}

/* Left open, the format may come out grey, and a Pi 5 refuses any other colorimetry. */
GstCaps *stk_libcamera_caps(const char *id, StkLibcameraRequest request)
{
    GstCaps *caps = gst_caps_from_string(
        "video/x-raw,format=NV12,interlace-mode=progressive,colorimetry=bt709");
    const SensorSize size = size_for(id);
    if (request != STK_LIBCAMERA_ANY_SIZE)
        gst_caps_set_simple(caps, "width", G_TYPE_INT, size.width, "height", G_TYPE_INT,
                            size.height, "framerate", GST_TYPE_FRACTION, 30, 1, NULL);
    return caps;
}

/* The property came in libcamera 0.1 and was renamed in 0.4; its values stayed libcamera's own.
 * Without it, Camera Module 3 keeps its lens where it was. */
void stk_libcamera_set_focus(GstElement *camera, StkLibcameraRequest request)
{
    static const char *const NAMES[] = {"af-mode", "auto-focus-mode"};
    const int continuous = 2;
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES) && request == STK_LIBCAMERA_BEST; i++) {
        if (g_object_class_find_property(G_OBJECT_GET_CLASS(camera), NAMES[i]))
            g_object_set(camera, NAMES[i], continuous, NULL);
    }
}

/* The uvcvideo pipeline ends an id with the vendor and the product. */
gboolean stk_libcamera_is_usb(const char *id)
{
    return g_regex_match_simple("-[0-9a-f]{4}:[0-9a-f]{4}$", id, 0, 0);
}

#include "pipelines/live/controls.h"

/* The kernel's numbers for V4L2, and libcamera's own. */
enum {
    V4L2_MANUAL_EXPOSURE = 1,
    V4L2_APERTURE_PRIORITY = 3, /* what USB cameras call automatic */
    V4L2_50_HZ = 1,
    V4L2_60_HZ = 2,
    LIBCAMERA_MANUAL_FOCUS = 0,
    LIBCAMERA_CONTINUOUS_FOCUS = 2,
};

/* Japan has both, and is left at Tokyo's 50. */
static const char *const SIXTY_HERTZ[] = {
    "America/",    "US/",         "Canada/",      "Asia/Seoul",       "Asia/Taipei",
    "Asia/Manila", "Asia/Riyadh", "Pacific/Guam", "Pacific/Honolulu",
};
static const char *const FIFTY_HERTZ[] = {
    "America/Argentina/", "America/Santiago", "America/Montevideo",
    "America/Asuncion",   "America/La_Paz",   "America/Jamaica",
};

static bool is_among(const char *zone, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (g_str_has_prefix(zone, prefixes[i]))
            return true;
    return false;
}

int stk_mains_in_zone(const char *zone)
{
    bool sixty = is_among(zone, SIXTY_HERTZ, G_N_ELEMENTS(SIXTY_HERTZ)) &&
                 !is_among(zone, FIFTY_HERTZ, G_N_ELEMENTS(FIFTY_HERTZ));
    return sixty ? 60 : 50;
}

static bool has(GstElement *camera, const char *property)
{
    return g_object_class_find_property(G_OBJECT_GET_CLASS(camera), property) != NULL;
}

/* Booleans and enumerations travel as ints too. */
static bool set_int(GstElement *camera, const char *property, int value)
{
    if (has(camera, property))
        g_object_set(camera, property, value, NULL);
    return has(camera, property);
}

/* v4l2src passes over a control that the camera lacks. */
static bool set_v4l2(GstElement *camera, int mains, bool automatic)
{
    if (!has(camera, "extra-controls"))
        return false;
    g_autoptr(GstStructure) controls = gst_structure_new(
        "controls", "power_line_frequency", G_TYPE_INT, mains == 60 ? V4L2_60_HZ : V4L2_50_HZ,
        "auto_exposure", G_TYPE_INT, automatic ? V4L2_APERTURE_PRIORITY : V4L2_MANUAL_EXPOSURE,
        "white_balance_automatic", G_TYPE_INT, automatic, "focus_automatic_continuous", G_TYPE_INT,
        automatic, NULL);
    g_object_set(camera, "extra-controls", controls, NULL);
    return true;
}

/* The "auto-focus-mode" of libcamera 0.1 to 0.3 is read only at the start, so it locks nothing. */
static bool set_libcamera(GstElement *camera, bool automatic)
{
    int focus = automatic ? LIBCAMERA_CONTINUOUS_FOCUS : LIBCAMERA_MANUAL_FOCUS;
    bool any = set_int(camera, "af-mode", focus);
    any |= set_int(camera, "awb-enable", automatic);
    if (set_int(camera, "exposure-time-mode", !automatic))
        return set_int(camera, "analogue-gain-mode", !automatic) || any;
    return set_int(camera, "ae-enable", automatic) || any;
}

/* Lamps pulse twice in each cycle of the mains. */
static int pulse_microseconds(int mains)
{
    return G_USEC_PER_SEC / (2 * mains);
}

static bool has_exposure(GstElement *camera)
{
    return has(camera, "exposure-time") && has(camera, "analogue-gain") && has(camera, "ae-enable");
}

void stk_camera_release(GstElement *camera, int mains)
{
    /* Before the modes came in libcamera 0.5, a zero was what handed these two back. */
    if (has_exposure(camera) && !has(camera, "exposure-time-mode"))
        g_object_set(camera, "exposure-time", 0, "analogue-gain", 0.0, NULL);
    if (!set_v4l2(camera, mains, true))
        set_libcamera(camera, true);
}

/* libcamerasrc has a flicker period, but no property that turns it on. An exposure of a whole
 * number of pulses does the same; the gain makes up for what is cut off. */
bool stk_camera_hold(GstElement *camera, int mains)
{
    int exposure = 0;
    float gain = 0;
    if (has_exposure(camera))
        g_object_get(camera, "exposure-time", &exposure, "analogue-gain", &gain, NULL);
    bool held = set_v4l2(camera, mains, false) || set_libcamera(camera, false);
    int whole = exposure - exposure % pulse_microseconds(mains);
    if (whole > 0 && gain > 0)
        g_object_set(camera, "exposure-time", whole, "analogue-gain",
                     (double)gain * exposure / whole, NULL);
    return held;
}

/* Settling and locking, on a stand-in with libcamerasrc's properties and on an unopened v4l2src. */
#include <gst/base/gstpushsrc.h>

#include "app/calibrate/sources.h"
#include "calib/settling.h"
#include "pipelines/launch.h"
#include "pipelines/live/controls.h"
#include "tests/calib/scene.h"

enum {
    AE_ENABLE = 1,
    AWB_ENABLE,
    AF_MODE,
    EXPOSURE_TIME,
    ANALOGUE_GAIN,
    PROPERTY_COUNT,
};

enum {
    BRIGHTENING_FRAMES = 10,
    FRAME_MS = 100,
};

/* There is one stand-in at a time. */
static Scene *view;
static GValue values[PROPERTY_COUNT];
static int frames;
static struct {
    int frame;
    int exposure;
    float gain;
    int focus;
    gboolean balancing;
} held;

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    (void)object;
    (void)spec;
    g_value_copy(value, &values[id]);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    (void)object;
    (void)spec;
    g_value_copy(&values[id], value);
}

/* The picture begins dark, and brightens as the exposure settles. */
static GstFlowReturn create(GstPushSrc *source, GstBuffer **buffer)
{
    (void)source;
    g_usleep(FRAME_MS * 1000UL);
    if (g_value_get_boolean(&values[AE_ENABLE])) {
        g_value_set_int(&values[EXPOSURE_TIME], 25000);
        g_value_set_float(&values[ANALOGUE_GAIN], 2);
    } else {
        held.frame = held.frame ? held.frame : frames;
        held.exposure = g_value_get_int(&values[EXPOSURE_TIME]);
        held.gain = g_value_get_float(&values[ANALOGUE_GAIN]);
        held.focus = g_value_get_int(&values[AF_MODE]);
        held.balancing = g_value_get_boolean(&values[AWB_ENABLE]);
    }
    size_t size = (size_t)3 * view->frame.width * view->frame.height;
    uint8_t *pixels = g_memdup2(view->pixels, size);
    for (size_t i = 0; i < size && frames < BRIGHTENING_FRAMES; i++)
        pixels[i] = pixels[i] * frames / BRIGHTENING_FRAMES;
    frames++;
    *buffer = gst_buffer_new_wrapped(pixels, size);
    return GST_FLOW_OK;
}

static void init_class(gpointer class, gpointer data)
{
    (void)data;
    GParamSpec *specs[PROPERTY_COUNT] = {
        [AE_ENABLE] = g_param_spec_boolean("ae-enable", "", "", TRUE, G_PARAM_READWRITE),
        [AWB_ENABLE] = g_param_spec_boolean("awb-enable", "", "", TRUE, G_PARAM_READWRITE),
        [AF_MODE] = g_param_spec_int("af-mode", "", "", 0, 2, 0, G_PARAM_READWRITE),
        [EXPOSURE_TIME] =
            g_param_spec_int("exposure-time", "", "", 0, G_MAXINT, 0, G_PARAM_READWRITE),
        [ANALOGUE_GAIN] = g_param_spec_float("analogue-gain", "", "", 0, 64, 0, G_PARAM_READWRITE),
    };
    G_OBJECT_CLASS(class)->set_property = set_property;
    G_OBJECT_CLASS(class)->get_property = get_property;
    g_object_class_install_properties(class, PROPERTY_COUNT, specs);
    for (int id = 1; id < PROPERTY_COUNT; id++)
        g_param_value_set_default(specs[id], g_value_init(&values[id], specs[id]->value_type));

    g_autoptr(GstCaps) caps = gst_caps_new_simple(
        "video/x-raw", "format", G_TYPE_STRING, "RGB", "width", G_TYPE_INT, view->frame.width,
        "height", G_TYPE_INT, view->frame.height, "framerate", GST_TYPE_FRACTION, 10, 1, NULL);
    gst_element_class_add_pad_template(
        class, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
    gst_element_class_set_static_metadata(class, "Stand-in", "Source/Video", "A camera", "Stacko");
    ((GstPushSrcClass *)class)->create = create;
}

static void init_instance(GTypeInstance *instance, gpointer class)
{
    (void)class;
    gst_base_src_set_live(GST_BASE_SRC(instance), TRUE);
    gst_base_src_set_format(GST_BASE_SRC(instance), GST_FORMAT_TIME);
    gst_base_src_set_do_timestamp(GST_BASE_SRC(instance), TRUE);
}

static void a_camera_settles_is_held_against_flicker_and_is_released(void)
{
    gst_element_register(NULL, "standincamera", GST_RANK_NONE,
                         g_type_register_static_simple(GST_TYPE_PUSH_SRC, "StandInCamera",
                                                       sizeof(GstPushSrcClass), init_class,
                                                       sizeof(GstPushSrc), init_instance, 0));
    StkCalibration result = {0};
    CU_ASSERT(stk_calibrate_from_camera("standincamera ! identity", 50, STK_LANG_EN,
                                        &(StkCalibrationRequest){0}, &result, NULL));
    CU_ASSERT(result.sure_blocks >= 40 && result.frames > 1);
    CU_ASSERT(held.frame > BRIGHTENING_FRAMES && !held.balancing && held.focus == 0);
    CU_ASSERT_EQUAL(held.exposure, 20000);
    CU_ASSERT_DOUBLE_EQUAL(held.gain, 2.5, 1e-3);
    CU_ASSERT(g_value_get_boolean(&values[AE_ENABLE]) && g_value_get_int(&values[AF_MODE]) == 2);
}

static bool has_control(GstElement *camera, const char *name, int wanted)
{
    g_autoptr(GstStructure) controls = NULL;
    g_object_get(camera, "extra-controls", &controls, NULL);
    int value = 0;
    return controls && gst_structure_get_int(controls, name, &value) && value == wanted;
}

static void a_usb_camera_gets_the_controls_of_v4l2(void)
{
    g_autoptr(GstElement) camera = gst_object_ref_sink(gst_element_factory_make("v4l2src", NULL));
    CU_ASSERT(stk_camera_hold(camera, 60));
    CU_ASSERT(has_control(camera, "auto_exposure", 1) &&
              has_control(camera, "white_balance_automatic", 0) &&
              has_control(camera, "power_line_frequency", 2));
    stk_camera_release(camera, 50);
    CU_ASSERT(has_control(camera, "auto_exposure", 3) &&
              has_control(camera, "power_line_frequency", 1));
}

static void a_stream_has_nothing_to_hold(void)
{
    g_autoptr(GstElement) stream = gst_object_ref_sink(gst_element_factory_make("fakesrc", NULL));
    CU_ASSERT_FALSE(stk_camera_hold(stream, 50));
}

static void the_mains_follow_the_time_zone(void)
{
    CU_ASSERT(stk_mains_in_zone("Asia/Ulaanbaatar") == 50 && stk_mains_in_zone("UTC") == 50);
    CU_ASSERT(stk_mains_in_zone("America/Chicago") == 60);
    CU_ASSERT(stk_mains_in_zone("America/Argentina/Salta") == 50);
}

static void a_slow_drift_is_not_steady_and_a_jump_is_an_upset(void)
{
    StkSettling settling = {0};
    for (int i = 0; i < 20; i++)
        CU_ASSERT_FALSE(
            stk_settling_add(&settling, (StkGlance){{0.3F + 0.01F * (float)i, 0, 0}, 0}));
    CU_ASSERT(stk_settling_is_upset(&settling, (StkGlance){{0.2F, 0, 0}, 0}));
    CU_ASSERT_FALSE(stk_settling_is_upset(&settling, settling.first));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_camera_settles_is_held_against_flicker_and_is_released),
        TEST(a_usb_camera_gets_the_controls_of_v4l2),
        TEST(a_stream_has_nothing_to_hold),
        TEST(the_mains_follow_the_time_zone),
        TEST(a_slow_drift_is_not_steady_and_a_jump_is_an_upset),
    };
    view = scene_load("tower-2");
    return stk_gstreamer_init(NULL) ? RUN_SUITE(cases) : 1;
}

/* Telling sources apart, and keeping their passwords out of sight. */
#include <gst/gst.h>

#include "pipelines/live/graph.h"
#include "pipelines/live/health.h"
#include "tests/support/suite.h"

static void check(const char *text, StkSourceKind kind, const char *label)
{
    g_autoptr(StkSource) source = stk_source_new(text);
    CU_ASSERT_EQUAL(source->kind, kind);
    CU_ASSERT_STRING_EQUAL(source->label, label);
}

static void kinds_are_told_from_the_text(void)
{
    check(NULL, STK_SOURCE_ANY_CAMERA, "camera");
    check("libcamera", STK_SOURCE_LIBCAMERA, "libcamera");
    check("libcamera:/base/imx708@1a", STK_SOURCE_LIBCAMERA, "libcamera:/base/imx708@1a");
    check("/dev/video99", STK_SOURCE_V4L2, "/dev/video99");
    check("RTSP://cam.invalid", STK_SOURCE_RTSP, "RTSP://cam.invalid");
    check("https://cam.invalid:8080/video", STK_SOURCE_MJPEG, "https://cam.invalid:8080");
    check("videotestsrc", STK_SOURCE_DESCRIPTION, "videotestsrc");
    check("mistyped a=1 ! queue", STK_SOURCE_DESCRIPTION, "mistyped");
    check("what a game!.mp4", STK_SOURCE_FILE, "what a game!.mp4");
}

static void labels_hold_no_password(void)
{
    check("rtsp://me:secret@cam.invalid:554/1", STK_SOURCE_RTSP, "rtsp://cam.invalid:554");
    check("rtsp://me:se/c@r et@cam.invalid/1", STK_SOURCE_RTSP, "rtsp://…");
    check("rtsp://cam.invalid/password=secret", STK_SOURCE_RTSP, "rtsp://cam.invalid");
    check("http://cam.invalid?pwd=secret", STK_SOURCE_MJPEG, "http://cam.invalid");
    check("http://cam.invalid/v?pwd=at@secret", STK_SOURCE_MJPEG, "http://…");
    check("rtspsrc user-pw=secret ! queue", STK_SOURCE_DESCRIPTION, "rtspsrc");
}

/* Nothing is opened: the pipelines stay in the NULL state. */
static void a_location_is_never_read_as_a_description(void)
{
    const char *texts[] = {"/dev/video99 ! fakesink name=smuggled",
                           "rtsp://cam.invalid/ ! fakesink name=smuggled",
                           "http://cam.invalid/ ! fakesink name=smuggled"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(StkSource) source = stk_source_new(texts[i]);
        g_autoptr(GstElement) pipeline = stk_graph_new(source, NULL);
        CU_ASSERT_PTR_NOT_NULL_FATAL(pipeline);
        g_autoptr(GstElement) smuggled = gst_bin_get_by_name(GST_BIN(pipeline), "smuggled");
        CU_ASSERT_PTR_NULL(smuggled);
    }
}

static StkHealth health_of(const char *text, GstResourceError code)
{
    g_autoptr(StkSource) source = stk_source_new(text);
    g_autoptr(GError) error = g_error_new_literal(GST_RESOURCE_ERROR, code, "fault");
    return stk_health_from_error(source, error, NULL);
}

static void errors_say_what_to_do(void)
{
    CU_ASSERT_EQUAL(health_of("libcamera", GST_RESOURCE_ERROR_NOT_FOUND), STK_HEALTH_MISSING);
    CU_ASSERT_EQUAL(health_of("libcamera", GST_RESOURCE_ERROR_BUSY), STK_HEALTH_BUSY);
    CU_ASSERT_EQUAL(health_of("libcamera", GST_RESOURCE_ERROR_SETTINGS), STK_HEALTH_FAILED);
    CU_ASSERT_EQUAL(health_of("/dev/video99", GST_RESOURCE_ERROR_READ), STK_HEALTH_MISSING);
    CU_ASSERT_EQUAL(health_of("rtsp://a", GST_RESOURCE_ERROR_READ), STK_HEALTH_UNREACHABLE);
    CU_ASSERT_EQUAL(health_of("rtsp://a", GST_RESOURCE_ERROR_NOT_AUTHORIZED), STK_HEALTH_DENIED);
}

int main(void)
{
    gst_init(NULL, NULL);
    const TestCase cases[] = {
        TEST(kinds_are_told_from_the_text),
        TEST(labels_hold_no_password),
        TEST(a_location_is_never_read_as_a_description),
        TEST(errors_say_what_to_do),
    };
    return RUN_SUITE(cases);
}

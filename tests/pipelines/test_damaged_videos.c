/* A damaged video gives what it has, or its own reason. */
#include <string.h>

#include "tests/pipelines/studio.h"
#include "tests/pipelines/viewing.h"
#include "tests/support/suite.h"

#define SIX_SECONDS "-f lavfi -i testsrc2=s=160x120:d=6 "

static bool is_cut_in_the_middle(const char *whole)
{
    copy_start(whole, "cut", 0.6001);
    Viewing viewing = view("cut");
    bool right = viewing.error < 0 && viewing.played.truncated && viewing.played.end > 2 &&
                 viewing.played.end < 5 && !view(whole).played.truncated;
    if (!right)
        printf("\n    %s: to %.2f s %s", whole, viewing.played.end, viewing.message);
    return right;
}

static void a_cut_is_found_in_each_container(void)
{
    ffmpeg(SIX_SECONDS "-f lavfi -i sine=d=6 -g 25 -preset veryfast -movflags faststart a.mp4");
    ffmpeg("-i a.mp4 -c copy a.mkv -c copy a.ts -c copy -movflags frag_keyframe+empty_moov "
           "fragments.mp4 -c:v mjpeg -an a.avi -c copy -an a.flv");
    const char *names[] = {"a.mp4", "a.mkv", "a.ts", "fragments.mp4", "a.avi", "a.flv"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CU_ASSERT_TRUE(is_cut_in_the_middle(names[i]));
}

enum {
    CUTS = 3
};

/* Each falls between two packets. One that falls between two frames too leaves a whole file. */
static int count_cuts_found(const char *whole, gsize packet_size)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    CU_ASSERT_TRUE_FATAL(g_file_get_contents(whole, &data, &size, NULL));
    int found = 0;
    for (gsize i = 1; i <= CUTS; i++) {
        g_file_set_contents("cut", data, (gssize)(size / packet_size * (i + 5) / 11 * packet_size),
                            NULL);
        found += view("cut").played.truncated;
    }
    return found;
}

static void a_cut_is_found_where_no_size_is_declared(void)
{
    ffmpeg("-f lavfi -i testsrc2=s=160x120:d=0.6,noise=alls=30:allf=t -f lavfi -i sine=d=0.6 "
           "-c:v libx264 -preset veryfast -qp 15 noisy.ts");
    ffmpeg("-i noisy.ts -c copy a.h264 -c copy -an silent.ts -c copy -mpegts_m2ts_mode 1 a.m2ts "
           "-preset ultrafast -qp 15 cavlc.h264 "
           "-c:v libx265 -preset ultrafast -x265-params log-level=none:qp=15 a.hevc");
    const char *names[] = {"a.h264", "cavlc.h264", "a.hevc", "a.m2ts", "noisy.ts", "silent.ts"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        CU_ASSERT_TRUE(count_cuts_found(names[i], strstr(names[i], "m2ts") ? 192 : 188) > CUTS / 2);
        CU_ASSERT_FALSE(view(names[i]).played.truncated);
    }
}

static void a_cut_in_the_last_second_is_found(void)
{
    ffmpeg(SIX_SECONDS "-preset ultrafast -movflags faststart b.mp4");
    copy_start("b.mp4", "cut.mp4", 0.97);
    CU_ASSERT_TRUE(view("cut.mp4").played.truncated);
}

static void a_cut_past_the_span_does_not_count(void)
{
    ffmpeg(SIX_SECONDS "-preset ultrafast -movflags faststart c.mp4");
    copy_start("c.mp4", "cut.mp4", 0.6);
    CU_ASSERT_FALSE(view_span("cut.mp4", (StkSpan){0, 1}, false).played.truncated);
}

/* As a download leaves it that had reserved the whole size. */
static void a_file_that_ends_in_zeros_is_cut(void)
{
    ffmpeg(SIX_SECONDS "-f lavfi -i sine=d=6 -preset ultrafast -movflags faststart d.mp4");
    g_autofree char *data = NULL;
    gsize size = 0;
    CU_ASSERT_TRUE_FATAL(g_file_get_contents("d.mp4", &data, &size, NULL));
    memset(data + size / 2, 0, size - size / 2);
    g_file_set_contents("zeros.mp4", data, (gssize)size, NULL);
    CU_ASSERT_TRUE(view("zeros.mp4").played.truncated);
}

static void a_missing_index_is_named(void)
{
    ffmpeg(SIX_SECONDS "-preset ultrafast index-last.mp4");
    copy_start("index-last.mp4", "cut.mp4", 0.6);
    CU_ASSERT_EQUAL(view("cut.mp4").error, STK_MEDIA_ERROR_NO_INDEX);
}

static void sound_alone_is_named(void)
{
    ffmpeg("-f lavfi -i sine=d=1 s.mp4 s.m4a s.mp3 s.wav s.ogg");
    const char *names[] = {"s.mp4", "s.m4a", "s.mp3", "s.wav", "s.ogg"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CU_ASSERT_EQUAL(view(names[i]).error, STK_MEDIA_ERROR_NO_PICTURE);
}

static void what_is_no_video_is_named(void)
{
    g_file_set_contents("empty.mp4", "", 0, NULL);
    g_file_set_contents("text.mp4", "not a video\n", -1, NULL);
    g_file_set_contents("list.mp4",
                        "#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\na.ts\n#EXT-X-ENDLIST\n", -1,
                        NULL);
    CU_ASSERT_EQUAL(view("empty.mp4").error, STK_MEDIA_ERROR_EMPTY);
    CU_ASSERT_EQUAL(view("text.mp4").error, STK_MEDIA_ERROR_UNKNOWN_KIND);
    CU_ASSERT_EQUAL(view("list.mp4").error, STK_MEDIA_ERROR_UNKNOWN_KIND);
    CU_ASSERT_EQUAL(view(SAMPLES_DIR "/short.json").error, STK_MEDIA_ERROR_UNKNOWN_KIND);
    CU_ASSERT_EQUAL(view("missing.mp4").error, STK_MEDIA_ERROR_UNREADABLE);
}

static void a_picture_past_the_limit_is_refused(void)
{
    g_file_set_contents("huge.y4m",
                        "YUV4MPEG2 W16000 H16000 F25:1 Ip A1:1 C420\nFRAME\n"
                        "there is no need for the rest of the frame, which is never looked at",
                        -1, NULL);
    CU_ASSERT_EQUAL(view("huge.y4m").error, STK_MEDIA_ERROR_TOO_LARGE);
}

static gboolean is_h264_decoder(GstPluginFeature *feature, gpointer user G_GNUC_UNUSED)
{
    g_autoptr(GstCaps) h264 = gst_caps_new_empty_simple("video/x-h264");
    return GST_IS_ELEMENT_FACTORY(feature) && !strstr(GST_OBJECT_NAME(feature), "bin") &&
           gst_element_factory_list_is_type(GST_ELEMENT_FACTORY(feature),
                                            GST_ELEMENT_FACTORY_TYPE_DECODER) &&
           gst_element_factory_can_sink_any_caps(GST_ELEMENT_FACTORY(feature), h264);
}

/* This one comes last, because the decoders stay hidden. */
static void a_missing_decoder_names_its_package(void)
{
    GList *decoders = gst_registry_feature_filter(gst_registry_get(), is_h264_decoder, FALSE, NULL);
    for (GList *decoder = decoders; decoder; decoder = decoder->next)
        gst_registry_remove_feature(gst_registry_get(), decoder->data);
    gst_plugin_feature_list_free(decoders);
    Viewing viewing = view("a.mp4");
    CU_ASSERT_EQUAL(viewing.error, STK_MEDIA_ERROR_MISSING_PLUGIN);

    CU_ASSERT_PTR_NOT_NULL(strstr(viewing.message, "H.264"));
    CU_ASSERT_PTR_NOT_NULL(strstr(viewing.message, "gstreamer1.0-libav"));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_cut_is_found_in_each_container),
        TEST(a_cut_is_found_where_no_size_is_declared),
        TEST(a_cut_in_the_last_second_is_found),
        TEST(a_cut_past_the_span_does_not_count),
        TEST(a_file_that_ends_in_zeros_is_cut),
        TEST(a_missing_index_is_named),
        TEST(sound_alone_is_named),
        TEST(what_is_no_video_is_named),
        TEST(a_picture_past_the_limit_is_refused),
        TEST(a_missing_decoder_names_its_package),
    };
    studio_open();
    return RUN_SUITE(cases);
}

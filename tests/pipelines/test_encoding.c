/* The annotated video: upright, in ordinary colours, with its sound, and fit for a phone. */
#include <string.h>

#include "pipelines/recording/encoding.h"
#include "tests/pipelines/studio.h"
#include "tests/pipelines/viewing.h"
#include "tests/support/suite.h"

static void note_first_time(void *user, double time, StkCanvas *canvas G_GNUC_UNUSED)
{
    *(double *)user = fmin(*(double *)user, time);
}

/* Returns the time of the first frame that was painted. */
static double encode(const char *path, StkSpan span, int width, int height)
{
    double first = INFINITY;
    StkEncoding encoding = {
        .path = path,
        .span = span,
        .width = width,
        .height = height,
        .output = "out.mp4",
        .scratch = "scratch",
        .paint = note_first_time,
        .user = &first,
    };
    CU_ASSERT_TRUE(stk_encode(&encoding, NULL));
    return first;
}

/* One line for each stream of the output. */
static char *probe(const char *fields)
{
    g_autofree char *command =
        g_strdup_printf("ffprobe -v error -of csv=p=0 -show_entries stream=%s out.mp4", fields);
    char *output = NULL;
    CU_ASSERT_TRUE_FATAL(g_spawn_command_line_sync(command, &output, NULL, NULL, NULL));
    return output;
}

static bool output_is_card(void)
{
    Viewing viewing = view_card("out.mp4");
    return viewing.frames > 0 && viewing.cards == viewing.frames;
}

static void a_turned_video_comes_out_upright_with_its_sound(void)
{
    ffmpeg("-loop 1 -t 1 -i card.ppm -f lavfi -i sine=d=1 -vf transpose=1 -pix_fmt yuv420p "
           "stored.mp4");
    ffmpeg("-i stored.mp4 -c copy -metadata:s:v rotate=90 turned.mov");
    encode("turned.mov", STK_WHOLE_RECORDING, CARD_WIDTH, CARD_HEIGHT);
    g_autofree char *streams = probe("codec_name,width,height,pix_fmt:stream_side_data=rotation");
    CU_ASSERT_STRING_EQUAL(streams, "h264,192,128,yuv420p\naac\n");
    CU_ASSERT_TRUE(output_is_card());
}

static void the_index_comes_first(void)
{
    ffmpeg("-f lavfi -i testsrc2=s=192x128:d=2 silent.mp4");
    encode("silent.mp4", STK_WHOLE_RECORDING, CARD_WIDTH, CARD_HEIGHT);
    g_autofree char *frames = probe("nb_frames");
    CU_ASSERT_STRING_EQUAL(frames, "50\n");
    copy_start("out.mp4", "start.mp4", 0.7);
    CU_ASSERT_TRUE(view("start.mp4").frames > 0);
}

static void an_odd_size_is_made_even(void)
{
    ffmpeg("-loop 1 -t 0.5 -i card.ppm -vf scale=189:127 -pix_fmt yuv420p -deadline realtime "
           "odd.webm");
    encode("odd.webm", STK_WHOLE_RECORDING, 189, 127);
    g_autofree char *size = probe("width,height");
    CU_ASSERT_STRING_EQUAL(size, "188,126\n");
    CU_ASSERT_TRUE(output_is_card());
}

static void hdr_comes_out_in_ordinary_colours(void)
{
    film_card_in_hdr("arib-std-b67", "hlg.mov");
    encode("hlg.mov", STK_WHOLE_RECORDING, CARD_WIDTH, CARD_HEIGHT);
    g_autofree char *transfer = probe("color_transfer");
    CU_ASSERT_STRING_EQUAL(transfer, "bt709\n");
    CU_ASSERT_TRUE(output_is_card());
}

static void a_span_starts_at_zero_with_picture_and_sound_in_step(void)
{
    ffmpeg("-f lavfi -i testsrc2=s=192x128:d=9 -f lavfi -i sine=d=9 -preset ultrafast "
           "-output_ts_offset 3600 long.ts");
    CU_ASSERT_DOUBLE_EQUAL(encode("long.ts", (StkSpan){5, 7}, CARD_WIDTH, CARD_HEIGHT), 5, 0.05);
    g_autofree char *text = probe("start_time,duration");

    g_auto(GStrv) numbers = g_strsplit_set(g_strchomp(text), ",\n", -1);
    CU_ASSERT_EQUAL_FATAL(g_strv_length(numbers), 4);
    for (int i = 0; i < 4; i++)
        CU_ASSERT_DOUBLE_EQUAL(g_ascii_strtod(numbers[i], NULL), i % 2 ? 2 : 0, 0.1);
}

static void a_cut_off_video_gives_a_whole_file(void)
{
    ffmpeg("-f lavfi -i testsrc2=s=192x128:d=4 -f lavfi -i sine=d=4 -movflags faststart whole.mp4");
    copy_start("whole.mp4", "cut.mp4", 0.6);
    encode("cut.mp4", STK_WHOLE_RECORDING, CARD_WIDTH, CARD_HEIGHT);
    Viewing viewing = view("out.mp4");
    CU_ASSERT_TRUE(viewing.played.end > 1.5 && !viewing.played.truncated);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_turned_video_comes_out_upright_with_its_sound),
        TEST(the_index_comes_first),
        TEST(an_odd_size_is_made_even),
        TEST(hdr_comes_out_in_ordinary_colours),
        TEST(a_span_starts_at_zero_with_picture_and_sound_in_step),
        TEST(a_cut_off_video_gives_a_whole_file),
    };
    studio_open();
    return RUN_SUITE(cases);
}

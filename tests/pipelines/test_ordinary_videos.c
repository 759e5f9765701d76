/* However a phone, a webcam or an editor saves the card, vision is given the card. */
#include "tests/pipelines/studio.h"
#include "tests/pipelines/viewing.h"
#include "tests/support/suite.h"

#define CARD "-loop 1 -t 0.6 -i card.ppm "
#define X264 " -c:v libx264 -preset veryfast -pix_fmt yuv420p "
#define X265 " -c:v libx265 -preset ultrafast -x265-params log-level=error "
#define BT709 " -colorspace bt709 -color_primaries bt709 -color_trc bt709 "

static bool is_card(const char *path)
{
    Viewing viewing = view_card(path);
    bool right = viewing.frames >= 4 && viewing.cards == viewing.frames && viewing.times[0] == 0 &&
                 !viewing.played.truncated && fabs(viewing.played.end - 0.6) < 0.15;
    if (!right)
        printf("\n    %s: %d cards in %d frames, to %.2f s%s %s", path, viewing.cards,
               viewing.frames, viewing.played.end, viewing.played.truncated ? ", truncated" : "",
               viewing.message);
    return right;
}

static void each_rotation_tag_is_followed(void)
{
    const char *stored_as[] = {"null", "transpose=1", "hflip,vflip", "transpose=2"};
    for (int turns = 0; turns < 4; turns++) {
        ffmpeg(CARD "-vf %s" X264 "stored.mp4", stored_as[turns]);
        ffmpeg("-i stored.mp4 -c copy -metadata:s:v rotate=%d tagged.mov", 90 * turns);
        CU_ASSERT_TRUE(is_card("tagged.mov"));
    }
}

static void any_container_is_read(void)
{
    ffmpeg(CARD X264 "a.mp4");
    ffmpeg("-i a.mp4 -c copy a.mkv -c copy a.flv -c copy a.3gp -c copy a.m2ts -c copy a.h264 "
           "-c copy -movflags frag_keyframe+empty_moov fragments.mp4 -q:v 2 a.avi -q:v 2 a.mpg "
           "-q:v 2 a.wmv -deadline realtime a.webm");
    const char *names[] = {"a.mkv",         "a.flv", "a.3gp", "a.m2ts", "a.h264",
                           "fragments.mp4", "a.avi", "a.mpg", "a.wmv",  "a.webm"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CU_ASSERT_TRUE(is_card(names[i]));
}

/* GStreamer gives all its frames one timestamp, and never ends a short one. */
static void a_gif_gets_its_times_and_an_end(void)
{
#ifdef __SANITIZE_ADDRESS__
    printf(" skipped, because GStreamer's GIF demuxer leaks ... ");
#else
    ffmpeg(CARD "-r 10 -vf split[a][b];[a]palettegen[p];[b][p]paletteuse a.gif");
    CU_ASSERT_TRUE(is_card("a.gif"));
#endif
}

static void hdr_keeps_its_colours(void)
{
    film_card_in_hdr("arib-std-b67", "hlg.mov");
    CU_ASSERT_TRUE(is_card("hlg.mov"));
    film_card_in_hdr("smpte2084", "pq.mp4");
    CU_ASSERT_TRUE(is_card("pq.mp4"));
}

static void full_range_is_not_read_as_limited(void)
{
    ffmpeg(CARD "-vf scale=out_range=full:out_color_matrix=bt709 -color_range pc" BT709 X264
                "full.mp4");
    ffmpeg("-i full.mp4 -c copy full.mov -c copy full.mkv -c copy full.ts" X265 "full-hevc.mp4");
    ffmpeg(CARD "-pix_fmt yuvj420p no-matrix.mp4");
    const char *names[] = {"full.mp4", "full.mov",      "full.mkv",
                           "full.ts",  "full-hevc.mp4", "no-matrix.mp4"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CU_ASSERT_TRUE(is_card(names[i]));
}

static void a_tagged_matrix_outranks_the_guess_from_the_size(void)
{
    ffmpeg(CARD "-vf scale=out_color_matrix=bt709" BT709 X264 "small-709.mp4");
    CU_ASSERT_TRUE(is_card("small-709.mp4"));
}

static void a_webcams_motion_jpeg_is_read(void)
{
    ffmpeg(CARD "-c:v mjpeg -q:v 2 -pix_fmt yuvj422p webcam.avi");
    CU_ASSERT_TRUE(is_card("webcam.avi"));
}

static void odd_sizes_are_not_sheared(void)
{
    ffmpeg(CARD "-vf scale=189:127 -pix_fmt yuv420p -deadline realtime odd.webm");
    CU_ASSERT_TRUE(is_card("odd.webm"));
}

static void wide_pixels_are_made_square(void)
{
    ffmpeg(CARD "-vf scale=144:128,setsar=4/3" X264 "anamorphic.mp4");
    CU_ASSERT_TRUE(is_card("anamorphic.mp4"));
}

static void four_k_is_read(void)
{
    ffmpeg("-r 8 " CARD
           "-vf scale=out_color_matrix=bt709,format=yuv420p,scale=3840:2560:flags=neighbor" BT709
           "-preset ultrafast 4k.mp4");
    CU_ASSERT_TRUE(is_card("4k.mp4"));
}

/* Every other row is black, as if the card had left between the two fields. */
static void interlaced_video_shows_one_moment(void)
{
    ffmpeg(CARD
           "-vf format=yuv420p,il=l=d:c=d,drawbox=y=ih/2:h=ih/2:t=fill,il=l=i:c=i,setfield=tff "
           "-flags +ildct" X264 "interlaced.ts");
    CU_ASSERT_TRUE(is_card("interlaced.ts"));
}

static void time_counts_from_the_first_frame(void)
{
    ffmpeg(CARD X264 "-output_ts_offset 3600 late.ts" X264 "-output_ts_offset 3600 late.mkv");
    CU_ASSERT_TRUE(is_card("late.ts"));
    CU_ASSERT_TRUE(is_card("late.mkv"));
}

static void a_variable_rate_keeps_its_timestamps(void)
{
    ffmpeg(
        "-r 10 -loop 1 -t 3 -i card.ppm -vf select='lt(n\\,10)+not(mod(n\\,5))' -fps_mode vfr" X264
        "variable.mp4");
    Viewing viewing = view("variable.mp4");
    CU_ASSERT_EQUAL(viewing.frames, 14);
    CU_ASSERT_DOUBLE_EQUAL(viewing.times[13], 2.5, 0.001);
    CU_ASSERT_FALSE(viewing.played.truncated);
}

static void awkward_names_are_only_names(void)
{
    const char *names[] = {"Тоглоом #1 (50% speed?).MP4", "a ! fakesink \"b\".txt",
                           "latin-\xe9.mp4"};
    ffmpeg(CARD X264 "named.mp4");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        copy_start("named.mp4", names[i], 1);
        CU_ASSERT_TRUE(is_card(names[i]));
    }
}

static void sound_that_outlasts_the_picture_is_no_cut(void)
{
    ffmpeg(CARD "-f lavfi -i sine=d=2.9" X264 "with-sound.mp4");
    CU_ASSERT_TRUE(is_card("with-sound.mp4"));
}

static void sound_that_starts_first_puts_the_players_clock_ahead(void)
{
    ffmpeg(CARD X264 "-y silent.mp4");
    ffmpeg("-f lavfi -i sine=d=4 -itsoffset 2.5 -stream_loop 2 -i silent.mp4 -c:v copy late.mkv");
    ffmpeg("-i late.mkv -c:v copy late.mp4 -c:v copy -c:a aac -output_ts_offset 60 late.ts");
    const char *names[] = {"late.mkv", "late.mp4", "late.ts"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CU_ASSERT_DOUBLE_EQUAL(view(names[i]).played.lead, 2.5, 0.1);
    CU_ASSERT_DOUBLE_EQUAL(view("with-sound.mp4").played.lead, 0, 0.03);
}

static void of_several_pictures_the_games_is_taken(void)
{
    ffmpeg("-t 1.5 -i game.mp4 -c copy start.mp4");
    ffmpeg("-i tower.jpg -i start.mp4 -map 0 -map 1 -c copy cover.mkv -map 0 -map 1 -c copy "
           "cover.mov");
    ffmpeg("-f lavfi -i color=s=1440x1080:d=4:r=5 -i start.mp4 -map 0 -map 1 -c:v:1 copy "
           "-preset ultrafast larger.mp4");
    guint first = view("start.mp4").hashes[0];
    const char *names[] = {"cover.mkv", "cover.mov", "larger.mp4"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        CU_ASSERT_EQUAL(view(names[i]).hashes[0], first);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_rotation_tag_is_followed),
        TEST(any_container_is_read),
        TEST(a_gif_gets_its_times_and_an_end),
        TEST(hdr_keeps_its_colours),
        TEST(full_range_is_not_read_as_limited),
        TEST(a_tagged_matrix_outranks_the_guess_from_the_size),
        TEST(a_webcams_motion_jpeg_is_read),
        TEST(odd_sizes_are_not_sheared),
        TEST(wide_pixels_are_made_square),
        TEST(four_k_is_read),
        TEST(interlaced_video_shows_one_moment),
        TEST(time_counts_from_the_first_frame),
        TEST(a_variable_rate_keeps_its_timestamps),
        TEST(awkward_names_are_only_names),
        TEST(sound_that_outlasts_the_picture_is_no_cut),
        TEST(sound_that_starts_first_puts_the_players_clock_ahead),
        TEST(of_several_pictures_the_games_is_taken),
    };
    studio_open();
    return RUN_SUITE(cases);
}

/* `stacko analyze` from end to end, on the sample game. */
#include <jansson.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "tests/cli/program.h"
#include "tests/pipelines/studio.h"
#include "tests/pipelines/viewing.h"

static double time_of(const json_t *event)
{
    return json_number_value(json_object_get(event, "time"));
}

static bool is_same_move(const json_t *said, const json_t *real, double delay)
{
    const char *keys[] = {"colour", "face", "from", "to"};
    bool same = fabs(time_of(said) - delay - time_of(real)) <= 1.5;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        same &= json_equal(json_object_get(said, keys[i]), json_object_get(real, keys[i]));
    return same;
}

/* Whether the game's moves are exactly the sample's moves `first` to `last`, `delay` seconds late.
 */
static bool has_moves(const json_t *game_json, size_t first, size_t last, double delay)
{
    json_auto_t *truth = json_load_file(SAMPLES_DIR "/short.json", 0, NULL);
    const json_t *said = json_object_get(game_json, "moves");
    bool same = json_array_size(said) == last - first + 1;
    for (size_t i = 0; same && i < json_array_size(said); i++)
        same = is_same_move(json_array_get(said, i),
                            json_array_get(json_object_get(truth, "moves"), first - 1 + i), delay);
    return same;
}

static json_t *analyzed(const char *arguments)
{
    g_autofree char *command =
        g_strconcat("analyze --json --players Ana,Bat,Chen ", arguments, NULL);
    CU_ASSERT_EQUAL(stacko(command), 0);
    return json_loads(output, 0, NULL);
}

static void two_games_are_found_and_the_record_gives_the_same_again(void)
{
    ffmpeg("-stream_loop 1 -i game.mp4 -t 48 -c copy twice.mp4");
    json_auto_t *first = analyzed("twice.mp4 --record games.jsonl --subtitles calls.vtt");
    const json_t *later = json_object_get(first, "later_games");
    CU_ASSERT_TRUE(has_moves(first, 1, 5, 0));
    CU_ASSERT_TRUE(json_array_size(later) == 1 && has_moves(json_array_get(later, 0), 1, 1, 39.17));
    CU_ASSERT_DOUBLE_EQUAL(time_of(json_object_get(first, "collapse")), 34.15, 1);
    CU_ASSERT_EQUAL(json_integer_value(json_object_get(first, "winner")), 2);
    CU_ASSERT_TRUE(json_is_false(json_object_get(first, "truncated")));
    CU_ASSERT_PTR_NOT_NULL(strstr(text_of("calls.vtt"), "Ana laid blue 2. Foul"));

    CU_ASSERT_EQUAL(stacko("replay games.jsonl --json"), 0);
    json_auto_t *again = json_loads(output, 0, NULL);
    CU_ASSERT_TRUE(json_equal(first, again));
}

static void a_span_keeps_the_videos_own_times(void)
{
    json_auto_t *part = analyzed("game.mp4 --from 3.2 --to 0:08.5 --record part.jsonl");
    CU_ASSERT_TRUE(has_moves(part, 1, 1, 0));
    CU_ASSERT_EQUAL(stacko("replay part.jsonl --report part.html"), 0);
    CU_ASSERT_PTR_NOT_NULL(strstr(text_of("part.html"), "<img alt=\"The block laid\""));
    expect_failure("replay part.jsonl --report part.jsonl", 2, "would overwrite");
}

static void a_cut_off_video_gives_the_moves_up_to_the_cut(void)
{
    copy_start("game.mp4", "cut.mp4", 0.3);
    json_auto_t *cut = analyzed("cut.mp4");
    CU_ASSERT_TRUE(has_moves(cut, 1, 1, 0));
    CU_ASSERT_TRUE(json_is_true(json_object_get(cut, "truncated")));
    CU_ASSERT_TRUE(g_regex_match_simple("cut.mp4 is cut off at 0:1. of 0:39", complaint, 0, 0));
}

static void notes_change_what_is_printed(void)
{
    CU_ASSERT_EQUAL(stacko("analyze game.mp4 --to 8 --players Ana,Bat --note 'start Bat'"), 0);
    CU_ASSERT_TRUE(strstr(output, "1. Bat laid green 4") && !strstr(output, "Ana laid"));
}

static void the_annotated_video_has_every_frame_of_the_span(void)
{
    CU_ASSERT_EQUAL(stacko("analyze game.mp4 --players 3 --to 1.1 --annotate out.mp4"), 0);
    CU_ASSERT_EQUAL(view_span("out.mp4", STK_WHOLE_RECORDING, true).frames, 27);
    CU_ASSERT_FALSE(has_leftovers());
}

static bool is_encoding(void)
{
    /* The trial of the output's name makes a draft too, but before any line is printed. */
    return *text_of("printed") && has_leftovers();
}

static void ctrl_c_leaves_no_half_written_video(void)
{
    char *command[] = {
        "sh", "-c", "exec \"$0\" analyze game.mp4 --players 3 --to 3 --annotate never.mp4 >printed",
        STACKO, NULL};
    GPid child = 0;
    CU_ASSERT_TRUE_FATAL(g_spawn_async(NULL, command, NULL,
                                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                       &child, NULL));
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (is_encoding())
            kill(child, SIGINT);
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    }
    CU_ASSERT_TRUE(WIFSIGNALED(status));
    CU_ASSERT_FALSE(has_leftovers() || g_file_test("never.mp4", G_FILE_TEST_EXISTS));
}

static void one_bad_file_does_not_stop_the_others(void)
{
    ffmpeg("-t 2 -i game.mp4 -c copy one.mp4 -c copy two.mkv");
    CU_ASSERT_EQUAL(
        stacko("analyze one.mp4 gone.mp4 two.mkv --players 2 --json --subtitles {name}.vtt"), 1);
    CU_ASSERT_TRUE(
        g_regex_match_simple("^\\{.*\"one.mp4\".*\n\\{.*\"two.mkv\".*\n$", output, 0, 0));
    CU_ASSERT_PTR_NOT_NULL(strstr(complaint, "gone.mp4: no such file"));
    CU_ASSERT_TRUE(*text_of("one.vtt") && *text_of("two.vtt") && !*text_of("gone.vtt"));
}

static void a_photo_is_a_game_with_no_moves(void)
{
    json_auto_t *still = analyzed("tower.jpg");
    CU_ASSERT_TRUE(json_array_size(json_object_get(still, "tower")) > 0 &&
                   has_moves(still, 1, 0, 0));
    CU_ASSERT_PTR_NOT_NULL(strstr(complaint, "is a photo"));
}

static void a_strongly_coloured_light_is_named_once(void)
{
    ffmpeg("-t 8 -i game.mp4 -vf colorchannelmixer=rr=0.2:gg=0.3 -pix_fmt yuv420p "
           "-preset ultrafast blue.mp4");
    CU_ASSERT_EQUAL(stacko("analyze blue.mp4 --players 3"), 0);
    g_auto(GStrv) around = g_strsplit(complaint, "strongly coloured", -1);
    CU_ASSERT_EQUAL(g_strv_length(around), 2);
    CU_ASSERT_EQUAL(stacko("analyze game.mp4 --players 3 --to 2"), 0);
    CU_ASSERT_PTR_NULL(strstr(complaint, "strongly coloured"));
}

static void no_game_is_invented(void)
{
    ffmpeg("-t 2 -i game.mp4 -vf hue=s=0 -preset ultrafast grey.mp4 -vf scale=-2:100 tiny.mp4 "
           "-vf crop=460:720:0:0 -preset ultrafast table.mp4");
    expect_failure("analyze grey.mp4 --players 3", 1, "no colour");
    expect_failure("analyze tiny.mp4 --players 3", 1, "too small");
    expect_failure("analyze table.mp4 --players 3 --json --record no.jsonl --report no.html", 1,
                   "no tower");
    CU_ASSERT_FALSE(g_file_test("no.jsonl", G_FILE_TEST_EXISTS) ||
                    g_file_test("no.html", G_FILE_TEST_EXISTS));
}

static void wrong_usage_is_refused_before_any_work(void)
{
    expect_failure("analyze --players 3", 2, "give a video");
    expect_failure("analyze game.mp4", 2, "--players");
    expect_failure("analyze game.mp4 --players 11", 2, "2 to 10");
    expect_failure("analyze game.mp4 --players 3 --from soon", 2, "not a time");
    expect_failure("analyze game.mp4 --players 3 --from 9 --to 8", 2, "later than");
    expect_failure("analyze game.mp4 --players 3 --note dance", 2, "dance");
    expect_failure("analyze game.mp4 --players 3 --annotate ./game.mp4", 2, "would overwrite");
    expect_failure("analyze game.mp4 --players 3 --report a --subtitles a", 2, "would overwrite");
    expect_failure("analyze game.mp4 tower.jpg --players 3 --report a.html", 2, "{name}");
    expect_failure("analyze game.mp4 --players 3 --record card.ppm", 1, "card.ppm");
    expect_failure("analyze game.mp4 --players 3 --from 10:00", 1, "ends before --from");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(two_games_are_found_and_the_record_gives_the_same_again),
        TEST(a_span_keeps_the_videos_own_times),
        TEST(a_cut_off_video_gives_the_moves_up_to_the_cut),
        TEST(notes_change_what_is_printed),
        TEST(the_annotated_video_has_every_frame_of_the_span),
        TEST(ctrl_c_leaves_no_half_written_video),
        TEST(one_bad_file_does_not_stop_the_others),
        TEST(a_photo_is_a_game_with_no_moves),
        TEST(a_strongly_coloured_light_is_named_once),
        TEST(no_game_is_invented),
        TEST(wrong_usage_is_refused_before_any_work),
    };
    signal(SIGINT, SIG_DFL); /* a shell leaves it ignored in a background job, and its children */
    studio_open();
    return RUN_SUITE(cases);
}

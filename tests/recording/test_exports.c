/* What `analyze`, `replay`, `judge` and `read` write, and what they leave alone. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <jansson.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "tests/cli/program.h"
#include "tests/pipelines/studio.h"
#include "tests/pipelines/viewing.h"

static char *checksum_of(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
}

static void expect_spared(const char *path, const char *arguments, const char *cause)
{
    g_autofree char *before = checksum_of(path);
    expect_failure(arguments, 1, cause);
    g_autofree char *after = checksum_of(path);
    CU_ASSERT_STRING_EQUAL(before, after);
}

static size_t games_in(const char *record)
{
    g_autofree char *command = g_strconcat("replay --json ", record, NULL);
    CU_ASSERT_EQUAL(stacko(command), 0);
    json_auto_t *json = json_loads(output, 0, NULL);
    return 1 + json_array_size(json_object_get(json, "later_games"));
}

static void a_forgotten_name_costs_no_original(void)
{
    copy_start("game.mp4", "first.mp4", 1);
    copy_start("tower.jpg", "first.jpg", 1);
    const char *options[] = {"report",     "subtitles", "chapters", "annotate",
                             "highlights", "record",    "clips"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *command =
            g_strdup_printf("analyze --players 3 --%s first.mp4 game.mp4", options[i]);
        expect_spared("first.mp4", command, "first.mp4");
    }
    expect_spared("first.mp4", "analyze --players 3 --report first.mp4 game.mp4 tower.jpg",
                  "name forgotten");
    expect_spared("first.jpg", "read --annotate first.jpg tower.jpg", "left as it is");
    expect_spared("first.jpg", "calibrate --save ./first.jpg tower.jpg", "left as it is");
    g_file_set_contents("list.txt", "milk\n", -1, NULL);
    expect_spared("list.txt", "analyze game.mp4 --players 3 --chapters list.txt", "left as it is");
}

static void an_earlier_output_is_replaced(void)
{
    CU_ASSERT_EQUAL(stacko("judge --players 2 R3 --record typed.jsonl"), 0);
    for (int i = 0; i < 2; i++) {
        CU_ASSERT_EQUAL(stacko("read tower.jpg --annotate read.jpg"), 0);
        CU_ASSERT_EQUAL(stacko("replay typed.jsonl --report r --subtitles s.srt --chapters c.txt"),
                        0);
    }
    CU_ASSERT_EQUAL(stacko("replay typed.jsonl --subtitles s.vtt --chapters c.vtt"), 0);
    CU_ASSERT_EQUAL(stacko("replay typed.jsonl --subtitles s.vtt --chapters c.vtt"), 0);
    expect_spared("s.vtt", "replay typed.jsonl --chapters s.vtt", "is not chapters");
    expect_spared("c.vtt", "replay typed.jsonl --subtitles c.vtt", "is not captions");
    expect_spared("r", "replay typed.jsonl --subtitles r", "is not captions");
    expect_spared("typed.jsonl", "analyze game.mp4 --players 3 --report typed.jsonl",
                  "not a report");
}

static void a_file_in_use_is_left_alone(void)
{
    int file = open("busy", O_WRONLY | O_CREAT, 0600);
    CU_ASSERT_EQUAL(flock(file, LOCK_EX), 0);
    expect_failure("analyze game.mp4 --players 3 --report busy", 1, "in use");
    close(file);
}

static void a_name_that_says_another_format_is_refused(void)
{
    expect_failure("analyze game.mp4 --players 3 --annotate x.gif", 2, ".webm");
    expect_failure("analyze game.mp4 --players 3 --subtitles x.ass", 2, ".srt");
    expect_failure("analyze game.mp4 --players 3 --report x.pdf", 2, ".html");
    expect_failure("judge --players 3 R3 --record x.csv", 2, ".jsonl");
    expect_failure("analyze game.mp4 --players 3 --subtitles -", 2, "standard output");
    expect_failure("read tower.jpg --annotate x.webp", 2, ".png");
}

static void a_replaced_record_is_kept_and_append_adds_to_one(void)
{
    CU_ASSERT_EQUAL(stacko("judge --players Ana,Bat R3 fall --record season.jsonl --append"), 0);
    CU_ASSERT_EQUAL(stacko("judge --players Bat,Chen G1 --record season.jsonl --append"), 0);
    CU_ASSERT_EQUAL(games_in("season.jsonl"), 2);
    CU_ASSERT_EQUAL(stacko("judge --players 3 B2 --record season.jsonl"), 0);
    CU_ASSERT_TRUE(strstr(complaint, "season.jsonl.replaced") && strstr(complaint, "--append"));
    CU_ASSERT_EQUAL(stacko("judge --players 3 B4 --record season.jsonl"), 0);
    CU_ASSERT_EQUAL(games_in("season.jsonl.replaced"), 2);
    CU_ASSERT_EQUAL(games_in("season.jsonl.replaced-2") + games_in("season.jsonl"), 2);
    expect_failure("judge --players 3 B2 --append", 2, "--record");
    expect_failure("replay season.jsonl --record season.jsonl --append", 2, "would overwrite");
}

static void a_block_laid_along_stays_a_foul_until_a_note_says_otherwise(void)
{
    CU_ASSERT_EQUAL(stacko("judge --players 2 R3 W:red:along --record along.jsonl"), 0);
    CU_ASSERT_EQUAL(stacko("replay along.jsonl --json"), 0);
    CU_ASSERT_PTR_NOT_NULL(strstr(output, "\"laid_along\""));
    CU_ASSERT_EQUAL(stacko("replay along.jsonl --note 'move 2 lies across'"), 0);
    CU_ASSERT_TRUE(strstr(output, "naming red") && !strstr(output, "Foul"));
}

static void a_record_finds_its_video_after_both_have_moved(void)
{
    g_mkdir_with_parents("old/films", 0700);
    ffmpeg(
        "-t 1.5 -i game.mp4 -c copy -metadata creation_time=2024-05-06T12:00:00Z old/films/a.mp4");
    g_autofree char *here = g_get_current_dir();
    g_autofree char *command =
        g_strdup_printf("analyze '%s/old/films/a.mp4' --players 3 --record old/a.jsonl", here);
    CU_ASSERT_EQUAL(stacko(command), 0);
    CU_ASSERT_PTR_NULL(strstr(text_of("old/a.jsonl"), here));
    CU_ASSERT_PTR_NOT_NULL(strstr(text_of("old/a.jsonl"), "\"2024-05-0"));

    const char *moves[][3] = {{"old", "new", "/new/films/a.mp4\""},
                              {"new/films/a.mp4", "new/b.mp4", "/new/b.mp4\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        CU_ASSERT_EQUAL(g_rename(moves[i][0], moves[i][1]), 0);
        CU_ASSERT_EQUAL(stacko("replay new/a.jsonl --json"), 0);
        CU_ASSERT_TRUE(strstr(output, "\"file:///") && strstr(output, moves[i][2]));
    }
    CU_ASSERT_EQUAL(g_rename("new/b.mp4", "far.mp4"), 0);
    expect_failure("replay new/a.jsonl --clips clips", 1, "--video");
    CU_ASSERT_EQUAL(stacko("replay new/a.jsonl --clips none --video far.mp4"), 0);
}

static void clips_and_highlights_follow_the_corrected_record(void)
{
    ffmpeg("-r 5 -loop 1 -t 40 -i card.ppm -preset ultrafast -pix_fmt yuv420p cards.mp4");
    const char *lines =
        "{'stacko_record': 1}\n{'event': 'game', 'players': 2}\n"
        "{'event': 'laid', 'time': 4, 'colour': 'red', 'face': '3'}\n"
        "{'event': 'laid', 'time': 10, 'colour': 'blue', 'face': '1'}\n"
        "{'event': 'laid', 'time': 25, 'colour': 'blue', 'face': '3', 'two_hands': true}\n"
        "{'event': 'fall', 'time': 30, 'cause': 'touch'}\n";
    g_autofree char *record = g_strdelimit(g_strdup(lines), "'", '"');
    g_file_set_contents("cards.jsonl", record, -1, NULL);
    CU_ASSERT_EQUAL(stacko("replay cards.jsonl --video cards.mp4 --clips a/b --highlights h.mp4"),
                    0);
    const char *clips[] = {"a/b/cards-game1-move02-foul.mp4", "a/b/cards-game1-fall.mp4",
                           "a/b/cards-game1-move03-close-call.mp4"};
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++)
        CU_ASSERT_DOUBLE_EQUAL(view(clips[i]).played.end, 8, 0.5);
    CU_ASSERT_DOUBLE_EQUAL(view("h.mp4").played.end, 8 + 13, 0.7);
    ffmpeg("-i h.mp4 -f ffmetadata h.ffmeta");
    CU_ASSERT_PTR_NOT_NULL(strstr(text_of("h.ffmeta"), "title=Player 2 laid blue 1. Foul"));

    CU_ASSERT_EQUAL(
        stacko("replay cards.jsonl --video cards.mp4 --note 'move 2 is B3' --highlights h.mp4"), 0);
    CU_ASSERT_DOUBLE_EQUAL(view("h.mp4").played.end, 13, 0.5);
    CU_ASSERT_FALSE(has_leftovers());
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_forgotten_name_costs_no_original),
        TEST(an_earlier_output_is_replaced),
        TEST(a_file_in_use_is_left_alone),
        TEST(a_name_that_says_another_format_is_refused),
        TEST(a_replaced_record_is_kept_and_append_adds_to_one),
        TEST(a_block_laid_along_stays_a_foul_until_a_note_says_otherwise),
        TEST(a_record_finds_its_video_after_both_have_moved),
        TEST(clips_and_highlights_follow_the_corrected_record),
    };
    studio_open();
    return RUN_SUITE(cases);
}

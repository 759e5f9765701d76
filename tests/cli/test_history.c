/* What `stacko history` says of games that are in doubt, missing or there twice. */
#include <glib/gstdio.h>
#include <string.h>

#include "tests/cli/program.h"
#include "tests/support/scratch.h"

#define OPENING                                                                                    \
    "{'stacko_record': 1}\n{'event': 'game', 'names': ['Ana', 'Bat', 'Chen']}\n"                   \
    "{'event': 'detail', 'key': 'date', 'value': '2026-02-28T20:00:00Z'}\n"                        \
    "{'event': 'laid', 'time': 4, 'colour': 'red', 'face': '3'}\n"
#define FALL "{'event': 'fall', 'time': 30, 'cause': 'touch'}\n"

static void write_record(const char *path, const char *lines)
{
    g_autofree char *text = g_strdelimit(g_strdup(lines), "'", '"');
    CU_ASSERT(g_file_set_contents(path, text, -1, NULL));
}

static void a_guess_is_marked_wherever_it_counts(void)
{
    write_record("unsure.jsonl", OPENING "{'event': 'laid', 'time': 9, 'colour': 'red'}\n"
                                         "{'event': 'laid', 'time': 19, 'colour': 'red'}\n" FALL);
    CU_ASSERT_EQUAL(stacko("history unsure.jsonl"), 0);
    CU_ASSERT(g_regex_match_simple("\nChen +1 +1\\? +0 ", output, 0, 0));
    CU_ASSERT(g_regex_match_simple("\nAna +1 +0 +1\\? ", output, 0, 0));
    CU_ASSERT_PTR_NOT_NULL(strstr(output, "Chen 1–0 Ana (?)\n"));
    CU_ASSERT_EQUAL(stacko("history unsure.jsonl --csv"), 0);
    CU_ASSERT(strstr(output, ",toppled_unsure\r\n") && g_str_has_suffix(output, ",1\r\n"));
}

static void a_game_that_is_there_twice_gets_a_warning(void)
{
    const char *lines = OPENING "{'event': 'laid', 'time': 9, 'colour': 'red', 'face': '1'}\n" FALL;
    write_record("game.jsonl", lines);
    write_record("copy.jsonl", lines);
    CU_ASSERT_EQUAL(stacko("history game.jsonl unsure.jsonl copy.jsonl"), 0);
    CU_ASSERT_PTR_NOT_NULL(
        strstr(complaint, "game 1 of copy.jsonl seems to repeat game 1 of game.jsonl, and"));
    CU_ASSERT_EQUAL(stacko("replay copy.jsonl --note 'remove game 1' --record copy.jsonl"), 0);
    CU_ASSERT_EQUAL(stacko("history game.jsonl copy.jsonl"), 0);
    CU_ASSERT(!*complaint && !strchr(output, '?'));
}

static void what_is_not_there_is_said_plainly(void)
{
    expect_failure("history game.jsonl --evening 2026-02-30", 2, "takes a date");
    CU_ASSERT_EQUAL(stacko("history game.jsonl --evening 2026-02-27"), 0);
    EXPECT(output, "No games on that evening.\n");
    write_record("unfinished.jsonl", OPENING);
    CU_ASSERT_EQUAL(stacko("history unfinished.jsonl"), 0);
    CU_ASSERT(strstr(output, "Not finished") && !strstr(output, "Head to head"));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_guess_is_marked_wherever_it_counts),
        TEST(a_game_that_is_there_twice_gets_a_warning),
        TEST(what_is_not_there_is_said_plainly),
    };
    return g_chdir(scratch_folder()) == 0 ? RUN_SUITE(cases) : 1;
}

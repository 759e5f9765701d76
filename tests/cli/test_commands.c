/* `judge`, `replay` and the help, run as a user runs them. */
#include <glib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "tests/cli/program.h"

static void help_shows_examples_and_version_shows_a_number(void)
{
    CU_ASSERT(stacko("--help") == 0 && strstr(output, "Examples:"));
    CU_ASSERT(stacko("judge --help") == 0 && strstr(output, "stacko judge --players"));
    CU_ASSERT(stacko("--version") == 0 && g_regex_match_simple("^stacko [0-9.]+$", output, 0, 0));
}

static void judge_prints_each_move_and_the_winner(void)
{
    CU_ASSERT_EQUAL(stacko("judge --players Ana,Bat,Chen r3 'BS w:GREEN' uno:ana:red R1 R2 FALL"),
                    0);
    EXPECT(output, "  1. Ana laid red 3\n"
                   "  2. Bat laid blue Skip. Foul: needed red, a 3 or a Wild\n"
                   "  3. Ana laid Wild, naming green\n"
                   "     UNO! Ana owes two red blocks\n"
                   "  4. Ana laid red 1\n"
                   "  5. Ana laid red 2\n"
                   "     Bat toppled the tower. Ana wins!\n");
}

static void judge_speaks_mongolian_in_any_locale(void)
{
    CU_ASSERT_EQUAL(stacko("judge --players Бат,Сараа --lang mn R3"), 0);
    EXPECT(output, "  1. Бат улаан 3 тавилаа\n"
                   "     Дараагийн ээлж Сараа: улаан, 3 эсвэл Жокер\n");
}

static void a_late_uno_call_gets_a_warning_and_play_goes_on(void)
{
    CU_ASSERT_EQUAL(stacko("judge --players 4 R1 uno:4:red R2"), 0);
    CU_ASSERT(strstr(complaint, "no penalty") && strstr(output, "2. Player 2 laid red 2"));
}

static void wrong_usage_gets_one_line_and_status_2(void)
{
    expect_failure("dance", 2, "no command 'dance'");
    expect_failure("judge R1", 2, "--players");
    expect_failure("judge --players 1 R1", 2, "2 to 10 players, not 1");
    expect_failure("judge --players 11 R1", 2, "2 to 10 players, not 11");
    expect_failure("judge --players 2 R1 R9", 2, "'R9': unknown event");
    expect_failure("judge --players 2 '\033[2J'", 2, "unknown event");
    expect_failure("judge --players 2 uno:3:red", 2, "no player '3'");
    expect_failure("judge --players 2 W:purple", 2, "not a colour to name");
    expect_failure("judge --players 2 fall R1", 2, "already fallen");
    expect_failure("judge --players 2 --rule fast", 2, "no rule 'fast'");
    expect_failure("judge --players 2 --lang xx", 2, "no language 'xx'");
    expect_failure("judge --players 2 --fast", 2, "--fast");
}

static void a_file_that_cannot_be_used_gets_one_line_and_status_1(void)
{
    expect_failure("replay nowhere.jsonl", 1, "No such file");
    expect_failure("replay /dev/null", 1, "is empty");
    expect_failure("replay .", 1, "directory");
    expect_failure("judge --players 2 R1 --record /dev/full", 1, "No space left");
}

static void replay_prints_what_was_recorded_and_judges_it_again(void)
{
    g_remove("game.jsonl");
    CU_ASSERT_EQUAL(stacko("judge --players 3 W B1 fall --json --record game.jsonl"), 0);
    g_autofree char *judged = g_strdup(output);
    CU_ASSERT(stacko("replay game.jsonl --note 'move 1 names red'") == 0 && strstr(output, "Foul"));
    CU_ASSERT(stacko("replay game.jsonl --json") == 0 && g_str_equal(output, judged));
    CU_ASSERT_EQUAL(
        stacko("replay game.jsonl --players A,B,C --note 'start B' --record game.jsonl"), 0);
    CU_ASSERT(stacko("replay game.jsonl") == 0 && strstr(output, "C wins"));
    g_remove("game.jsonl");
}

static void analyze_takes_notes_and_refuses_bad_ones_before_decoding(void)
{
    CU_ASSERT_EQUAL(stacko("analyze '" SAMPLES_DIR
                           "/short.mp4' --players Ana,Bat,Chen --notes '" SAMPLES_DIR
                           "/short.notes'"),
                    0);
    CU_ASSERT(strstr(output, "UNO! Ana") && strstr(output, "Ana wins") && !strstr(output, "Foul"));
    expect_failure("analyze nowhere.mp4 --players 3 --note 'start Dan'", 2, "no player 'Dan'");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(help_shows_examples_and_version_shows_a_number),
        TEST(judge_prints_each_move_and_the_winner),
        TEST(judge_speaks_mongolian_in_any_locale),
        TEST(a_late_uno_call_gets_a_warning_and_play_goes_on),
        TEST(wrong_usage_gets_one_line_and_status_2),
        TEST(a_file_that_cannot_be_used_gets_one_line_and_status_1),
        TEST(replay_prints_what_was_recorded_and_judges_it_again),
        TEST(analyze_takes_notes_and_refuses_bad_ones_before_decoding),
    };
    return RUN_SUITE(cases);
}

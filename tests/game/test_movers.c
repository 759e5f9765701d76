/* Who made each move, from arms that the test describes. */
#include <glib.h>

#include "referee/seats/movers.h"
#include "tests/support/suite.h"

static const StkRgb SHIRTS[] = {
    {0.7F, 0.15F, 0.15F}, {0.15F, 0.25F, 0.7F}, {0.8F, 0.8F, 0.8F}, {0.15F, 0.5F, 0.2F}};

/* `arms` has a digit for each reach, or '-' for no arm; `due` likewise, with 0 for an open turn. */
static void assert_movers(const char *arms, const char *due, float apart, bool dressed_alike,
                          const char *expected)
{
    StkReach reaches[32] = {0};
    int movers[G_N_ELEMENTS(reaches)];
    int count = (int)strlen(arms);
    for (int i = 0; i < count; i++) {
        int player = arms[i] - '1';
        reaches[i].due = due[i] - '0';
        if (arms[i] != '-')
            reaches[i].arm = (StkArm){true,
                                      70 + apart * (float)player + (float)(i % 3 - 1) * 8,
                                      12,
                                      SHIRTS[dressed_alike ? 0 : player],
                                      {0.7F, 0.55F, 0.45F}};
    }
    stk_infer_movers(4, reaches, count, movers);
    char said[G_N_ELEMENTS(reaches) + 1] = "";
    for (int i = 0; i < count; i++)
        said[i] = (char)('0' + movers[i]);
    if (strcmp(said, expected) != 0)
        g_printerr("said %s, not %s\n", said, expected);
    CU_ASSERT_STRING_EQUAL(said, expected);
}

static void players_who_keep_their_turn_are_named(void)
{
    assert_movers("12341234", "12341234", 70, true, "12341234");
}

static void a_move_out_of_turn_goes_to_the_arm_that_made_it(void)
{
    assert_movers("12343234", "12341234", 70, true, "12343234");
    assert_movers("12342234", "12341234", 20, false, "12342234");
}

static void neighbours_who_cannot_be_told_apart_are_not_guessed_at(void)
{
    assert_movers("1234123", "1000000", 3, true, "1000000");
}

static void with_faces_unread_the_seats_show_a_skip_and_a_reverse(void)
{
    assert_movers("134123214", "100000000", 70, false, "134123214");
}

static void a_move_with_no_arm_has_no_mover(void)
{
    assert_movers("12-41", "12341", 70, false, "12041");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(players_who_keep_their_turn_are_named),
        TEST(a_move_out_of_turn_goes_to_the_arm_that_made_it),
        TEST(neighbours_who_cannot_be_told_apart_are_not_guessed_at),
        TEST(with_faces_unread_the_seats_show_a_skip_and_a_reverse),
        TEST(a_move_with_no_arm_has_no_mover),
    };
    return RUN_SUITE(cases);
}

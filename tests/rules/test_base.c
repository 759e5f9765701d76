/* The rule sheet. */
#include "tests/rules/play.h"

static void two_to_ten_can_play(void)
{
    CU_ASSERT_PTR_NULL(stk_game_new((StkSetup){.players = 1}));
    CU_ASSERT_PTR_NULL(stk_game_new((StkSetup){.players = 11}));
    play(10, "R1 R1 R1 R1 R1 R1 R1 R1 R1 R1 R1");
    EXPECT(players(), "1 2 3 4 5 6 7 8 9 10 1");
}

static void player_one_starts_with_any_block(void)
{
    play(3, "");
    EXPECT(next(), "1: any");
    then("YS");
    EXPECT(verdicts(), "+");
}

static void a_number_asks_for_its_colour_its_number_or_a_wild(void)
{
    play(3, "R3");
    EXPECT(next(), "2: R 3 W");
    then("R1 B1 W:g G2 Y4");
    EXPECT(verdicts(), "+++++!");
    CU_ASSERT_EQUAL(move(6)->reason, STK_REASON_NO_MATCH);
}

static void reverse_changes_direction(void)
{
    play(4, "R1 RV");
    EXPECT(next(), "1: R W");
    then("R2 R3 RV R4");
    EXPECT(players(), "1 2 1 4 3 4");
}

static void skip_takes_the_next_players_turn(void)
{
    play(3, "R3 B3 BS");
    EXPECT(next(), "2: B W");
    play(4, "RV RS");
    EXPECT(next(), "2: R W");
}

static void symbols_do_not_match_each_other(void)
{
    play(3, "RS BS BV GV");
    EXPECT(verdicts(), "+!+!");
}

static void draw_two_makes_the_next_player_owe_two_of_its_colour(void)
{
    play(3, "GD");
    EXPECT(next(), "2: 2xG");
    then("G1");
    EXPECT(next(), "2: 1xG");
    then("G4");
    EXPECT(next(), "3: G W");
    then("B4");
    EXPECT(verdicts(), "+++!");
}

static void a_wild_names_a_colour(void)
{
    play(3, "R1 W:y");
    EXPECT(next(), "3: Y W");
    then("W:b R1");
    EXPECT(verdicts(), "+++!");
}

static void with_two_players_skip_and_reverse_act_as_draw_two(void)
{
    play(2, "RS");
    EXPECT(next(), "2: 2xR");
    then("R1 R2 RV");
    EXPECT(next(), "2: 2xR");
    then("R3 R4 R1");
    EXPECT(players(), "1 2 2 1 2 2 1");
}

static void an_uno_call_costs_two_blocks_of_the_named_colour(void)
{
    play(3, "R1 uno:2:b");
    EXPECT(next(), "2: 2xB");
    then("B1 G1");
    EXPECT(verdicts(), "++!");
    CU_ASSERT_EQUAL(move(3)->reason, STK_REASON_WRONG_PENALTY);
}

static void the_last_to_lay_a_block_wins(void)
{
    play(4, "R1 RS fall");
    CU_ASSERT_EQUAL(state()->fall.player, 4);
    CU_ASSERT_EQUAL(state()->fall.winner, 2);
}

static void nothing_is_played_after_the_fall(void)
{
    play(2, "R1 fall");
    CU_ASSERT_EQUAL(attempt("R2"), STK_REFUSED_GAME_OVER);
    CU_ASSERT_EQUAL(attempt("fall"), STK_REFUSED_GAME_OVER);
    CU_ASSERT_EQUAL(stk_game_event_count(game), 2);
}

static void trying_a_block_is_no_move(void)
{
    play(3, "R1 lift replace");
    EXPECT(next(), "2: R 1 W");
}

static void another_player_may_start(void)
{
    play(3, "turn:3 R1 R2");
    EXPECT(players(), "3 1");
    CU_ASSERT_EQUAL(attempt("turn:4"), STK_REFUSED_NO_PLAYER);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(two_to_ten_can_play),
        TEST(player_one_starts_with_any_block),
        TEST(a_number_asks_for_its_colour_its_number_or_a_wild),
        TEST(reverse_changes_direction),
        TEST(skip_takes_the_next_players_turn),
        TEST(symbols_do_not_match_each_other),
        TEST(draw_two_makes_the_next_player_owe_two_of_its_colour),
        TEST(a_wild_names_a_colour),
        TEST(with_two_players_skip_and_reverse_act_as_draw_two),
        TEST(an_uno_call_costs_two_blocks_of_the_named_colour),
        TEST(the_last_to_lay_a_block_wins),
        TEST(nothing_is_played_after_the_fall),
        TEST(trying_a_block_is_no_move),
        TEST(another_player_may_start),
    };
    return RUN_SUITE(cases);
}

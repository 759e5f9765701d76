/* The house rules. */
#include "tests/rules/play.h"

static void match_symbol_lets_skip_and_reverse_follow_their_own_kind(void)
{
    play_by(STK_RULE_MATCH_SYMBOL, 4, "RS");
    EXPECT(next(), "3: R S W");
    then("BS BV GV YS");
    EXPECT(verdicts(), "++++!");
}

static void match_symbol_takes_a_draw_two_as_the_first_owed_block(void)
{
    play_by(STK_RULE_MATCH_SYMBOL, 3, "RD BD");
    EXPECT(next(), "2: 1xR");
    then("GD");
    EXPECT(verdicts(), "++!");
}

static void wild_pays_counts_a_wild_as_an_owed_block(void)
{
    play_by(STK_RULE_WILD_PAYS, 3, "RD W");
    EXPECT(next(), "2: 1xR W");
    then("W:g");
    EXPECT(next(), "3: G W");
    then("uno:3:b W B1");
    EXPECT(verdicts(), "+++++");
}

static void strict_stops_play_until_the_foul_is_put_back(void)
{
    play_by(STK_RULE_STRICT, 3, "R3 BS");
    EXPECT(next(), "2: R 3 W");
    CU_ASSERT_EQUAL(state()->must_put_back, move(2)->id);
    then("back");
    CU_ASSERT_EQUAL(state()->must_put_back, 0);
    then("R1");
    EXPECT(verdicts(), "++");
    EXPECT(next(), "3: R 1 W");
}

static void strict_counts_no_block_while_a_foul_stands(void)
{
    play_by(STK_RULE_STRICT, 3, "R3 B4 R1");
    EXPECT(players(), "1 2 2");
    CU_ASSERT_EQUAL(move(3)->reason, STK_REASON_NOT_PUT_BACK);
    then("back");
    CU_ASSERT_EQUAL(state()->must_put_back, move(2)->id);
    then("fall:laying");
    CU_ASSERT_EQUAL(state()->fall.player, 2);
    CU_ASSERT_EQUAL(state()->fall.winner, 1);
}

static void strict_does_not_stop_for_an_unsure_block(void)
{
    play_by(STK_RULE_STRICT, 3, "R3 B4?");
    EXPECT(next(), "3: B 4 W");
}

static void the_die_asks_for_its_colour_or_its_number(void)
{
    play_by(STK_RULE_DIE, 3, "roll:b");
    EXPECT(next(), "1: B 2");
    then("G2 roll:y Y1 roll:r G3 roll:g W");
    EXPECT(verdicts(), "++!!");
}

static void with_the_die_faces_have_no_effect(void)
{
    play_by(STK_RULE_DIE, 2, "roll:r RS roll:r RD roll:r RV");
    EXPECT(players(), "1 2 1");
    EXPECT(next(), "2: any");
}

static void the_dies_reverse_turns_play_round_and_passes_the_turn(void)
{
    play_by(STK_RULE_DIE, 4, "roll:v");
    EXPECT(next(), "4: any");
    then("roll:r R1");
    EXPECT(next(), "3: any");
}

static void the_dies_draw_two_is_any_two_blocks_for_the_roller(void)
{
    play_by(STK_RULE_DIE, 3, "roll:d");
    EXPECT(next(), "1: 2xany");
    then("W G3");
    EXPECT(players(), "1 1");
    EXPECT(verdicts(), "++");
    EXPECT(next(), "2: any");
}

static void a_roll_that_nobody_told_accepts_any_block(void)
{
    play_by(STK_RULE_DIE, 3, "R1 B2");
    EXPECT(verdicts(), "++");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_ROLL_NOT_KNOWN);
}

static void a_roll_outlasts_a_penalty(void)
{
    play_by(STK_RULE_DIE, 3, "roll:g uno:1:r R1 R2");
    EXPECT(next(), "1: G 3");
}

static void the_die_is_rolled_once_a_turn_and_only_if_agreed(void)
{
    play_by(STK_RULE_DIE, 3, "roll:r");
    CU_ASSERT_EQUAL(attempt("roll:b"), STK_REFUSED_ALREADY_ROLLED);
    play(3, "");
    CU_ASSERT_EQUAL(attempt("roll:b"), STK_REFUSED_NO_DIE);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(match_symbol_lets_skip_and_reverse_follow_their_own_kind),
        TEST(match_symbol_takes_a_draw_two_as_the_first_owed_block),
        TEST(wild_pays_counts_a_wild_as_an_owed_block),
        TEST(strict_stops_play_until_the_foul_is_put_back),
        TEST(strict_counts_no_block_while_a_foul_stands),
        TEST(strict_does_not_stop_for_an_unsure_block),
        TEST(the_die_asks_for_its_colour_or_its_number),
        TEST(with_the_die_faces_have_no_effect),
        TEST(the_dies_reverse_turns_play_round_and_passes_the_turn),
        TEST(the_dies_draw_two_is_any_two_blocks_for_the_roller),
        TEST(a_roll_that_nobody_told_accepts_any_block),
        TEST(a_roll_outlasts_a_penalty),
        TEST(the_die_is_rolled_once_a_turn_and_only_if_agreed),
    };
    return RUN_SUITE(cases);
}

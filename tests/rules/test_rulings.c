/* The cases on which the sheet is silent, numbered as in docs/rules.md. Ruling 9: test_doubt.c. */
#include "tests/rules/play.h"

static const char TOWER[] = "R1 R2 B1 / B2 G1 G2 / R3 Y4 Y3 / B3 B4 R4";

static void ruling_1_faces_of_owed_blocks_have_no_effect(void)
{
    play(3, "RD RS RV");
    EXPECT(next(), "3: R W");
    play(3, "RD RD RD");
    EXPECT(next(), "3: R W");
    play(2, "R1 uno:2:b BS BD");
    EXPECT(next(), "2: B W");
}

static void ruling_1_a_wild_does_not_pay_but_may_follow(void)
{
    play(3, "RD W R1 W");
    EXPECT(verdicts(), "+!++");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_WILD_DOES_NOT_PAY);
}

static void ruling_2_a_wrong_block_acts_as_if_it_were_legal(void)
{
    play(4, "R1 BS");
    EXPECT(verdicts(), "+!");
    EXPECT(next(), "4: B W");
}

static void ruling_2_a_wrong_block_counts_in_a_debt(void)
{
    play(3, "RD B1");
    EXPECT(next(), "2: 1xR");
    then("G2");
    EXPECT(next(), "3: G W");
    CU_ASSERT_EQUAL(move(3)->reason, STK_REASON_WRONG_DEBT);
}

static void ruling_2_a_wrong_block_counts_for_the_win(void)
{
    play(3, "R1 B2 fall");
    CU_ASSERT_EQUAL(state()->fall.winner, 2);
}

static void ruling_2_putting_it_back_undoes_the_move_and_the_foul_stays_listed(void)
{
    play(3, "R1 BV back");
    EXPECT(next(), "2: R 1 W");
    CU_ASSERT_EQUAL(state()->direction, 1);
    int count = 0;
    const StkRuling *rulings = stk_game_rulings(game, &count);
    CU_ASSERT(count == 2 && rulings[1].put_back && rulings[1].verdict == STK_ILLEGAL);
    then("fall");
    CU_ASSERT_EQUAL(state()->fall.winner, 1);
}

static void ruling_2_only_the_last_block_can_be_put_back(void)
{
    play(3, "R1 B2 B3");
    CU_ASSERT_EQUAL(amend(STK_EVENT_PUT_BACK, 2, NULL), STK_REFUSED_NOT_LAST);
}

static void ruling_3_a_block_must_come_from_below_the_highest_full_layer(void)
{
    play_on(TOWER, 3, "R3@31>51 R4@43>52 R1@11>53 B1@13>61 B3@41>62");
    EXPECT(verdicts(), "+!+++");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_TOO_HIGH);
}

static void ruling_3_one_block_from_too_high_makes_no_foul_of_the_next(void)
{
    play_on(TOWER, 3, "B3@41>51 Y3@33>52");
    EXPECT(verdicts(), "!+");
}

static void ruling_3_a_layer_is_filled_before_the_next_is_begun(void)
{
    play_on(TOWER, 3, "R1@11>51 R2@12>61 R3@31>52 Y3@33>62");
    EXPECT(verdicts(), "+!++");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_LAYER_NOT_FULL);
}

static void lay_along(const char *word, int seen_id)
{
    StkEvent event = event_of(word);
    event.lie = STK_LIE_ALONG;
    event.move.seen_id = seen_id;
    CU_ASSERT_EQUAL(stk_game_add(game, &event), STK_ACCEPTED);
}

static void ruling_3_a_block_lies_across_the_layer_below(void)
{
    play_on(TOWER, 3, "R1@11>51");
    lay_along("R2@12>52", 2);
    lay_along("R3?@31>53", 3);
    EXPECT(verdicts(), "+!?");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_LAID_ALONG);

    StkEvent word = stk_event(STK_EVENT_CORRECTED);
    word.target = move(2)->id;
    word.lie = STK_LIE_ACROSS;
    CU_ASSERT_EQUAL(stk_game_add(game, &word), STK_ACCEPTED);
    EXPECT(verdicts(), "++?");
    CU_ASSERT_EQUAL(move(2)->move.guess.block.face, STK_TWO);
}

static void ruling_3_how_a_wild_lies_is_apart_from_how_its_colour_was_named(void)
{
    play_on("R1 R2 W / B2 G1 G2 / R3 Y4 Y3 / B3 B4 R4", 3, "R1@11>51");
    lay_along("W@13>52", 2);
    CU_ASSERT_EQUAL(stk_game_hearing(game, move(2)->id), STK_NOT_HEARD);

    StkEvent word = stk_event(STK_EVENT_NAMED);
    word.target = move(2)->id;
    word.colour = STK_GREEN;
    word.hearing = STK_HEARD;
    CU_ASSERT_EQUAL(stk_game_add(game, &word), STK_ACCEPTED);
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_LAID_ALONG);

    word = stk_event(STK_EVENT_REVISED);
    word.target = move(2)->id;
    word.move = move(2)->move;
    CU_ASSERT_EQUAL(stk_game_add(game, &word), STK_ACCEPTED);
    CU_ASSERT_EQUAL(stk_game_hearing(game, move(2)->id), STK_HEARD);
}

static void ruling_3_a_set_with_lost_blocks_has_its_top_filled_first(void)
{
    play_on("R1 R2 R3 / B1 B2 B3 / G1 -- --", 3, "R1@11>32 B1@21>33");
    EXPECT(verdicts(), "+!");
}

static void ruling_4_a_call_on_the_last_player_leaves_the_turn_where_it_was(void)
{
    play(4, "RV uno:1:g");
    EXPECT(next(), "1: 2xG");
    then("G1 G2");
    EXPECT(next(), "4: G W");
    then("G3");
    EXPECT(players(), "1 1 1 4");
    EXPECT(next(), "3: G 3 W");
}

static void ruling_4_the_player_to_move_still_has_the_turn_after_the_penalty(void)
{
    play(3, "R1 uno:2:b B1 B2 B3");
    EXPECT(players(), "1 2 2 2");
    EXPECT(next(), "3: B 3 W");
}

static void ruling_4_a_call_on_anyone_else_is_too_late(void)
{
    play(4, "R1 R2");
    CU_ASSERT_EQUAL(attempt("uno:1:r"), STK_REFUSED_UNO_TOO_LATE);
    CU_ASSERT_EQUAL(attempt("uno:4:r"), STK_REFUSED_UNO_TOO_LATE);
    EXPECT(next(), "3: R 2 W");
}

static void ruling_4_a_block_in_hand_is_laid_first(void)
{
    play(3, "R1 lift uno:2:b");
    EXPECT(next(), "2: R 1 W");
    then("RS");
    EXPECT(next(), "2: 2xB");
    then("lift B1 lift B2");
    EXPECT(next(), "1: B W");
    EXPECT(verdicts(), "++++");
}

static void ruling_4_a_block_in_hand_that_goes_back_lets_the_penalty_begin(void)
{
    play(3, "R1 lift uno:2:b replace");
    EXPECT(next(), "2: 2xB");
}

static void ruling_4_an_open_debt_waits_for_the_penalty(void)
{
    play(3, "RD R1 uno:2:g G1 G2");
    EXPECT(next(), "2: 1xR");
    play(3, "RD uno:1:g G1 G2");
    EXPECT(next(), "2: 2xR");
}

static void ruling_4_penalties_are_paid_in_the_order_of_the_calls(void)
{
    play(3, "R1 uno:1:b uno:2:g B1 B2 G1 G2");
    EXPECT(players(), "1 1 1 2 2");
    EXPECT(next(), "2: G W");
}

static void ruling_5_any_block_follows_a_wild_whose_colour_is_not_known(void)
{
    play(3, "R1 W B2");
    EXPECT(verdicts(), "+++");
    CU_ASSERT_EQUAL(move(3)->reason, STK_REASON_COLOUR_NOT_NAMED);
}

static void ruling_6_any_block_may_be_taken_when_none_that_fits_is_left(void)
{
    play_on("Y1 R2 B2 / R3 B3 G3 / Y2 Y3 G1", 3, "Y1@11>41");
    CU_ASSERT(state()->none_left);
    CU_ASSERT_EQUAL(stk_state_allows(state(), (StkPlace){1, 2}), STK_YES);
    then("R3@21>42 B2@13>43");
    EXPECT(verdicts(), "++!");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_NONE_LEFT);
}

static void ruling_6_a_wild_is_a_block_that_fits_but_not_in_a_debt(void)
{
    play_on("Y1 R2 W / R3 B3 G3 / Y2 Y3 G1", 3, "Y1@11>41 R3@21>42");
    EXPECT(verdicts(), "+!");
    play_on("YD Y1 W / R3 B3 G3 / Y2 Y3 G1", 3, "YD@11>41 Y1@12>42 R3@21>43");
    EXPECT(verdicts(), "+++");
    EXPECT(next(), "3: R W");
}

static void ruling_7_a_fall_on_the_second_owed_block_goes_to_the_last_other_player(void)
{
    play(3, "RD R1 fall");
    CU_ASSERT_EQUAL(state()->fall.player, 2);
    CU_ASSERT_EQUAL(state()->fall.winner, 1);
}

static void ruling_7_nobody_wins_before_anyone_else_has_laid_a_block(void)
{
    play(3, "fall");
    CU_ASSERT_EQUAL(state()->fall.winner, 0);
    play(3, "R1 uno:1:b B1 fall");
    CU_ASSERT_EQUAL(state()->fall.player, 1);
    CU_ASSERT_EQUAL(state()->fall.winner, 0);
}

static void ruling_8_a_block_whose_laying_brings_the_tower_down_does_not_win(void)
{
    play(3, "R1 R2 fall:laying");
    CU_ASSERT_EQUAL(state()->fall.player, 2);
    CU_ASSERT_EQUAL(state()->fall.winner, 1);
    CU_ASSERT(move(2)->toppled && !move(1)->toppled);
}

static void ruling_8_a_late_fall_is_charged_to_nobody(void)
{
    play(3, "R1 R2 fall:untouched");
    CU_ASSERT_EQUAL(state()->fall.player, 0);
    CU_ASSERT_EQUAL(state()->fall.winner, 2);
}

static void ruling_8_the_toppler_may_be_named(void)
{
    play(3, "R1 R2 fall:1");
    CU_ASSERT_EQUAL(state()->fall.player, 1);
    CU_ASSERT_EQUAL(state()->fall.winner, 2);
}

static void only_fitting_blocks_under_the_top_are_marked_as_allowed(void)
{
    play_on(TOWER, 3, "R1@11>51");
    CU_ASSERT_EQUAL(stk_state_allows(state(), (StkPlace){1, 1}), STK_NO);
    CU_ASSERT_EQUAL(stk_state_allows(state(), (StkPlace){1, 3}), STK_YES);
    CU_ASSERT_EQUAL(stk_state_allows(state(), (StkPlace){2, 1}), STK_NO);
    CU_ASSERT_EQUAL(stk_state_allows(state(), (StkPlace){4, 3}), STK_NO);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(ruling_1_faces_of_owed_blocks_have_no_effect),
        TEST(ruling_1_a_wild_does_not_pay_but_may_follow),
        TEST(ruling_2_a_wrong_block_acts_as_if_it_were_legal),
        TEST(ruling_2_a_wrong_block_counts_in_a_debt),
        TEST(ruling_2_a_wrong_block_counts_for_the_win),
        TEST(ruling_2_putting_it_back_undoes_the_move_and_the_foul_stays_listed),
        TEST(ruling_2_only_the_last_block_can_be_put_back),
        TEST(ruling_3_a_block_must_come_from_below_the_highest_full_layer),
        TEST(ruling_3_one_block_from_too_high_makes_no_foul_of_the_next),
        TEST(ruling_3_a_layer_is_filled_before_the_next_is_begun),
        TEST(ruling_3_a_block_lies_across_the_layer_below),
        TEST(ruling_3_how_a_wild_lies_is_apart_from_how_its_colour_was_named),
        TEST(ruling_3_a_set_with_lost_blocks_has_its_top_filled_first),
        TEST(ruling_4_a_call_on_the_last_player_leaves_the_turn_where_it_was),
        TEST(ruling_4_the_player_to_move_still_has_the_turn_after_the_penalty),
        TEST(ruling_4_a_call_on_anyone_else_is_too_late),
        TEST(ruling_4_a_block_in_hand_is_laid_first),
        TEST(ruling_4_a_block_in_hand_that_goes_back_lets_the_penalty_begin),
        TEST(ruling_4_an_open_debt_waits_for_the_penalty),
        TEST(ruling_4_penalties_are_paid_in_the_order_of_the_calls),
        TEST(ruling_5_any_block_follows_a_wild_whose_colour_is_not_known),
        TEST(ruling_6_any_block_may_be_taken_when_none_that_fits_is_left),
        TEST(ruling_6_a_wild_is_a_block_that_fits_but_not_in_a_debt),
        TEST(ruling_7_a_fall_on_the_second_owed_block_goes_to_the_last_other_player),
        TEST(ruling_7_nobody_wins_before_anyone_else_has_laid_a_block),
        TEST(ruling_8_a_block_whose_laying_brings_the_tower_down_does_not_win),
        TEST(ruling_8_a_late_fall_is_charged_to_nobody),
        TEST(ruling_8_the_toppler_may_be_named),
        TEST(only_fitting_blocks_under_the_top_are_marked_as_allowed),
    };
    return RUN_SUITE(cases);
}

/* Ruling 9: nothing that is not sure ever produces a foul. */
#include "tests/rules/play.h"

static void colour_settles_an_unsure_face(void)
{
    play(3, "R3 R1? R?");
    EXPECT(verdicts(), "+++");
}

static void an_unsure_face_is_neither_a_foul_nor_a_match(void)
{
    play(3, "R3 B1?");
    EXPECT(verdicts(), "+?");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_BLOCK_UNSURE);
    play(3, "R3 B3?");
    EXPECT(verdicts(), "+?");
}

static void colour_settles_a_foul_where_no_face_could_help(void)
{
    play(3, "RS B1?");
    EXPECT(verdicts(), "+!");
    play(3, "RD B?");
    EXPECT(verdicts(), "+!");
    play(3, "W:r B?");
    EXPECT(verdicts(), "+!");
}

static void an_unsure_colour_settles_nothing(void)
{
    play(3, "RS B1??");
    EXPECT(verdicts(), "+?");
    play(3, "RS R1??");
    EXPECT(verdicts(), "+?");
    play(3, "R1?? B2");
    EXPECT(verdicts(), "+?");
}

static void the_move_after_an_unsure_face_is_unsure_unless_colour_settles_it(void)
{
    play(3, "R3? B2");
    EXPECT(verdicts(), "+?");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_DEMAND_UNSURE);
    play(3, "R3? B3");
    EXPECT(verdicts(), "+?");
    play(3, "R3? R1 B1");
    EXPECT(verdicts(), "+++");
}

static void a_symbol_of_another_colour_is_a_foul_after_any_face(void)
{
    play(3, "R3? BS");
    EXPECT(verdicts(), "+!");
}

static void a_draw_two_that_is_not_sure_makes_no_foul_of_the_unpaid_debt(void)
{
    play(3, "RD?2 B2 G2");
    EXPECT(verdicts(), "+??");
    play(3, "RD?2 W");
    EXPECT(verdicts(), "+?");
}

static void a_draw_two_that_was_missed_makes_no_foul_of_the_paid_debt(void)
{
    play(2, "R3? R1 RS R2 B2");
    EXPECT(verdicts(), "++++?");
}

static void doubt_about_the_demand_passes(void)
{
    play(3, "RD?2 R1 R2 R3 B4");
    EXPECT(verdicts(), "++++!");
    CU_ASSERT(state()->demand_sure);
}

static void doubt_about_the_player_lasts_until_somebody_says(void)
{
    play(3, "R3?2 R1");
    CU_ASSERT(state()->player_sure);
    play(4, "R3?S R1 R2");
    CU_ASSERT(move(1)->player_sure && !move(3)->player_sure);
    CU_ASSERT_EQUAL(attempt("uno:1:r"), STK_ACCEPTED);
    then("R1 R1 turn:1");
    CU_ASSERT(state()->player_sure);
}

static void from_above_only_colour_is_judged(void)
{
    play(3, "R? R? B? B? G? W Y?");
    EXPECT(verdicts(), "++?+??+");
    play(3, "W R? R? R?");
    EXPECT(verdicts(), "++++");
}

static void ruling_6_does_not_rest_on_an_unsure_block_in_the_tower(void)
{
    play_on("Y1 R1? B2 / R3 B3 G3 / Y2 Y3 G1", 3, "Y1@11>41");
    CU_ASSERT_FALSE(state()->none_left);
    CU_ASSERT_EQUAL(stk_state_allows(state(), (StkPlace){1, 2}), STK_MAYBE);
    then("R3@21>42");
    EXPECT(verdicts(), "+?");
    CU_ASSERT_EQUAL(move(2)->reason, STK_REASON_TOWER_UNSURE);
}

static void ruling_6_allows_for_blocks_taken_from_nobody_knows_where(void)
{
    play_on("Y1 R2 B2 / R3 B3 G3 / Y2 Y3 G1", 3, "Y1 R3@21>42");
    EXPECT(verdicts(), "+?");
}

static void ruling_3_does_not_rest_on_an_unsure_move(void)
{
    const char *tower = "R1 R2 R3 / R1 R2 R3 / R1 R2 R3";
    play_on(tower, 3, "R1?@31>41");
    EXPECT(verdicts(), "?");
    CU_ASSERT_EQUAL(move(1)->reason, STK_REASON_PLACE_UNSURE);
    play_on(tower, 3, "R1?@11>41 R2@12>51");
    EXPECT(verdicts(), "+?");
}

static void saying_what_a_block_was_does_not_settle_where_it_came_from(void)
{
    play_on("R1 R2 R3 / R1 R2 R3 / R1 R2 R3", 3, "R1?@31>41");
    amend(STK_EVENT_CORRECTED, 1, "R1");
    EXPECT(verdicts(), "?");
    amend(STK_EVENT_CORRECTED, 1, "R1@31>41");
    EXPECT(verdicts(), "!");
}

static void a_block_from_nowhere_is_no_foul_and_makes_none(void)
{
    play_on("R1 R2 R3 / G1 G2 G3 / B1 B2 B3 / R1 R2 R3", 3, "W:r B1?>52 G3@23>53");
    EXPECT(verdicts(), "+??");
}

static void a_game_joined_midway_may_have_a_debt_open(void)
{
    play_on("BS -- B3 / G3 B4 R1 / B1 B2 Y2 / Y1 Y1 Y1", 2, "BS@11>51 B3@13>52 G3@21>53");
    EXPECT(verdicts(), "?+?");
}

static void missed_moves_in_unknown_order_are_no_fouls(void)
{
    play(3, "R1");
    StkEvent missed = event_of("B2");
    missed.move.unseen = true;
    missed.move.sure = false;
    CU_ASSERT_EQUAL(stk_game_add(game, &missed), STK_ACCEPTED);
    then("G3");
    EXPECT(verdicts(), "+??");
}

static void after_a_tower_that_cannot_be_explained_nothing_is_owed(void)
{
    play(3, "RD");
    StkTower tower = tower_of("B1 -- B3 / G1 G2 G3 / R1 R2 R3");
    StkEvent resync = stk_event(STK_EVENT_RESYNC);
    resync.tower = &tower;
    CU_ASSERT_EQUAL(stk_game_add(game, &resync), STK_ACCEPTED);
    then("B1@11>41");
    EXPECT(verdicts(), "+?");
    CU_ASSERT(!state()->player_sure && state()->tower.layers == 4);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(colour_settles_an_unsure_face),
        TEST(an_unsure_face_is_neither_a_foul_nor_a_match),
        TEST(colour_settles_a_foul_where_no_face_could_help),
        TEST(an_unsure_colour_settles_nothing),
        TEST(the_move_after_an_unsure_face_is_unsure_unless_colour_settles_it),
        TEST(a_symbol_of_another_colour_is_a_foul_after_any_face),
        TEST(a_draw_two_that_is_not_sure_makes_no_foul_of_the_unpaid_debt),
        TEST(a_draw_two_that_was_missed_makes_no_foul_of_the_paid_debt),
        TEST(doubt_about_the_demand_passes),
        TEST(doubt_about_the_player_lasts_until_somebody_says),
        TEST(from_above_only_colour_is_judged),
        TEST(ruling_6_does_not_rest_on_an_unsure_block_in_the_tower),
        TEST(ruling_6_allows_for_blocks_taken_from_nobody_knows_where),
        TEST(ruling_3_does_not_rest_on_an_unsure_move),
        TEST(saying_what_a_block_was_does_not_settle_where_it_came_from),
        TEST(a_block_from_nowhere_is_no_foul_and_makes_none),
        TEST(a_game_joined_midway_may_have_a_debt_open),
        TEST(missed_moves_in_unknown_order_are_no_fouls),
        TEST(after_a_tower_that_cannot_be_explained_nothing_is_owed),
    };
    return RUN_SUITE(cases);
}

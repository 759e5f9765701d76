/* Changing the past replays the rest. */
#include "tests/rules/play.h"

static StkRefusal undo(int id)
{
    StkEvent event = stk_event(STK_EVENT_UNDO);
    event.target = id;
    return stk_game_add(game, &event);
}

static void a_correction_replays_players_verdicts_and_the_winner(void)
{
    play(3, "R1 R2 B2 fall");
    CU_ASSERT_EQUAL(amend(STK_EVENT_CORRECTED, 2, "RS"), STK_ACCEPTED);
    EXPECT(players(), "1 2 1");
    EXPECT(verdicts(), "++!");
    CU_ASSERT(move(2)->corrected && state()->fall.winner == 1);
}

static void a_better_reading_settles_an_unsure_move(void)
{
    play(3, "R3 B1? G3");
    EXPECT(verdicts(), "+??");
    amend(STK_EVENT_REVISED, 2, "B3");
    EXPECT(verdicts(), "+++");
}

static void a_persons_correction_outranks_a_later_revision(void)
{
    play(3, "R3 B1?");
    amend(STK_EVENT_CORRECTED, 2, "B3");
    amend(STK_EVENT_REVISED, 2, "B4@21>51");
    EXPECT(next(), "3: B 3 W");
    CU_ASSERT_EQUAL(move(2)->move.from.layer, 2);
}

static void a_colour_named_late_judges_the_next_block_again(void)
{
    play(3, "W B1");
    CU_ASSERT_EQUAL(amend(STK_EVENT_NAMED, 1, "W:r"), STK_ACCEPTED);
    EXPECT(verdicts(), "+!");
    CU_ASSERT_EQUAL(amend(STK_EVENT_NAMED, 2, "W:r"), STK_REFUSED_NOT_WILD);
}

static void any_move_can_be_undone_and_so_can_the_undo(void)
{
    play(3, "R1 RS R2");
    undo(2);
    EXPECT(players(), "1 2");
    undo(4);
    EXPECT(players(), "1 2 1");
    CU_ASSERT_EQUAL(undo(6), STK_REFUSED_NO_TARGET);
}

static void play_goes_on_after_a_fall_that_is_undone(void)
{
    play(3, "R1 fall");
    undo(state()->fall.id);
    then("R2");
    EXPECT(next(), "3: R 2 W");
}

static void a_missed_move_can_be_inserted(void)
{
    play(3, "R1 B2");
    StkEvent missed = event_of("B1");
    missed.before = move(2)->id;
    CU_ASSERT_EQUAL(stk_game_add(game, &missed), STK_ACCEPTED);
    EXPECT(verdicts(), "+++");
    EXPECT(next(), "1: B 2 W");
}

static void a_call_that_a_correction_makes_too_late_stays_listed(void)
{
    play(4, "R1 uno:2:b");
    amend(STK_EVENT_CORRECTED, 1, "RS");
    int count = 0;
    const StkUnoCall *calls = stk_game_uno_calls(game, &count);
    CU_ASSERT(count == 1 && !calls[0].valid);
    EXPECT(next(), "3: R W");
}

static void other_rules_judge_the_same_events_again(void)
{
    play(3, "RS BS");
    CU_ASSERT(stk_game_set_setup(game, (StkSetup){3, STK_RULE_MATCH_SYMBOL}));
    EXPECT(verdicts(), "++");
}

static void the_tower_before_any_move_is_known(void)
{
    play_on("R1 R2 R3 / B1 B2 B3", 2, "R1@11>31 R3@13>32");
    StkTower tower;
    stk_game_tower_before(game, move(2)->id, &tower);
    CU_ASSERT(!tower.slots[0][0].filled && tower.slots[0][2].filled && tower.slots[2][0].filled);
}

static void values_out_of_range_are_refused(void)
{
    play(3, "");
    StkEvent event = event_of("R1");
    event.move.to = (StkPlace){STK_MAX_LAYERS + 1, 1};
    CU_ASSERT_EQUAL(stk_game_add(game, &event), STK_REFUSED_MALFORMED);
    event = event_of("R1");
    event.move.guess.block.face = STK_WILD;
    CU_ASSERT_EQUAL(stk_game_add(game, &event), STK_REFUSED_MALFORMED);
    event = stk_event(STK_EVENT_RESYNC);
    CU_ASSERT_EQUAL(stk_game_add(game, &event), STK_REFUSED_MALFORMED);
    CU_ASSERT_EQUAL(attempt("uno:1:x"), STK_REFUSED_MALFORMED);
}

static void a_game_has_a_limit(void)
{
    play(3, "");
    StkEvent event = event_of("lift");
    for (int i = 0; i < STK_MAX_EVENTS; i++)
        stk_game_restore(game, &event);
    stk_game_replay(game);
    CU_ASSERT_EQUAL(attempt("R1"), STK_REFUSED_FULL);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_correction_replays_players_verdicts_and_the_winner),
        TEST(a_better_reading_settles_an_unsure_move),
        TEST(a_persons_correction_outranks_a_later_revision),
        TEST(a_colour_named_late_judges_the_next_block_again),
        TEST(any_move_can_be_undone_and_so_can_the_undo),
        TEST(play_goes_on_after_a_fall_that_is_undone),
        TEST(a_missed_move_can_be_inserted),
        TEST(a_call_that_a_correction_makes_too_late_stays_listed),
        TEST(other_rules_judge_the_same_events_again),
        TEST(the_tower_before_any_move_is_known),
        TEST(values_out_of_range_are_refused),
        TEST(a_game_has_a_limit),
    };
    return RUN_SUITE(cases);
}

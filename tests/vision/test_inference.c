/* Moves from states of slots, with no pixel involved. */
#include <stdio.h>
#include <string.h>

#include "tests/support/suite.h"
#include "tests/vision/heard.h"
#include "vision/moves/inference.h"

/* Layers from the bottom. The red 3 stands twice, in layers 1 and 3. */
static const char TOWER[] = "R3 B1 G2 Y4 BS G1 B2 R3 PW G4 Y1 RV Y2 B4 GD";

static StkInference inference;
static StkSlotStates states;

static StkSlotView *seen(int layer, int slot)
{
    return &states.slots[layer - 1][slot - 1];
}

static void see(int layer, int slot, const char *name)
{
    StkGuess guess = {.block = block_named(name), .sure = true};
    *seen(layer, slot) = (StkSlotView){.state = STK_SLOT_PRESENT,
                                       .last_observed = STK_SLOT_PRESENT,
                                       .since = states.time,
                                       .last_seen = states.time,
                                       .fresh = true,
                                       .evidence = stk_evidence_from_guess(guess),
                                       .seated = true};
}

static void see_gap(int layer, int slot)
{
    seen(layer, slot)->state = seen(layer, slot)->last_observed = STK_SLOT_EMPTY;
    seen(layer, slot)->since = states.time;
}

static void pass(double seconds, bool hands_about)
{
    states.untouched = !hands_about;
    for (int tenth = 0; tenth < (int)(seconds * 10); tenth++) {
        states.time += 0.1;
        states.calm_for = hands_about ? 0 : states.calm_for + 0.1;
        for (int i = 0; i < STK_MAX_LAYERS * STK_SLOTS; i++)
            if (stk_holds_block(seen(i / 3 + 1, i % 3 + 1)))
                seen(i / 3 + 1, i % 3 + 1)->last_seen = states.time;
        stk_inference_update(&inference, &states, false);
        for (int i = 0; i < STK_MAX_LAYERS * STK_SLOTS; i++)
            seen(i / 3 + 1, i % 3 + 1)->fresh = false;
    }
}

static void begin(const char *tower)
{
    forget_heard();
    states = (StkSlotStates){0};
    for (int i = 0; i < STK_MAX_LAYERS * STK_SLOTS; i++)
        see_gap(i / 3 + 1, i % 3 + 1);
    for (size_t i = 0; 3 * i < strlen(tower); i++)
        if (tower[3 * i] != '-')
            see((int)i / 3 + 1, (int)i % 3 + 1, &tower[3 * i]);
    stk_inference_begin_from_states(&inference, (StkEmitter){hear, NULL}, &states, STK_SAW_TOWER,
                                    1);
    pass(2, false);
}

static void carry(StkPlace from, const char *name, StkPlace to)
{
    see_gap(from.layer, from.slot);
    pass(2, true);
    see(to.layer, to.slot, name);
    pass(1, true);
    pass(5, false);
}

static void a_move_is_timed_when_its_block_came_to_rest(void)
{
    begin(TOWER);
    carry((StkPlace){2, 2}, "BS", (StkPlace){6, 1});
    ASSERT_MOVES("BS 2.2>6.1");
    CU_ASSERT_DOUBLE_EQUAL(last_heard(STK_SAW_MOVE)->time, 4, 0.01);
    CU_ASSERT_FALSE(last_heard(STK_SAW_MOVE)->move.unseen);
}

static void a_block_that_hovers_over_its_slot_is_not_laid_yet(void)
{
    begin(TOWER);
    see_gap(2, 2);
    pass(2, true);
    see(6, 1, "BS");
    seen(6, 1)->slide = -0.38F;
    pass(0.6, true);
    ASSERT_MOVES("");
    see(6, 1, "BS");
    pass(0.3, true);
    ASSERT_MOVES("BS 2.2>6.1");
}

static void a_block_is_laid_though_its_gap_passes_for_an_end_far_out(void)
{
    begin("R3 BS G2 Y4 BS G1 B2 R3 PW G4 Y1 RV Y2 B4 GD R1 R2 R4 B1 B3 BV G3 GS GV Y3 YS YV "
          "RS RD BD YD PW R1 R2 R4 B1 B3 BV G3 GS GV Y3 YS YV RS");
    seen(2, 1)->state = seen(2, 1)->last_observed = STK_SLOT_STICKING_OUT;
    seen(2, 1)->slide = -1.4F;
    pass(2, true);
    see(16, 1, "Y4");
    seen(16, 1)->evidence.clarity = 0;
    pass(5, false);
    CU_ASSERT_EQUAL_FATAL(times_heard(STK_SAW_MOVE), 1);
    CU_ASSERT_FALSE(last_heard(STK_SAW_MOVE)->move.sure);
}

static void a_block_pulled_out_and_put_back_is_no_move(void)
{
    begin(TOWER);
    carry((StkPlace){2, 2}, "BS", (StkPlace){2, 2});
    ASSERT_MOVES("");
    CU_ASSERT_EQUAL(times_heard(STK_SAW_LIFTED), 1);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_REPLACED), 1);
}

static void a_block_that_a_new_view_lacks_was_not_lifted(void)
{
    begin(TOWER);
    states.resumed = states.time;
    see_gap(2, 2);
    pass(2, false);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_LIFTED), 0);
    carry((StkPlace){1, 3}, "G2", (StkPlace){6, 1});
    CU_ASSERT_EQUAL(times_heard(STK_SAW_LIFTED), 1);
}

static void a_laid_block_taken_back_undoes_its_move(void)
{
    begin(TOWER);
    carry((StkPlace){2, 2}, "BS", (StkPlace){6, 1});
    carry((StkPlace){6, 1}, "BS", (StkPlace){2, 2});
    CU_ASSERT_EQUAL(times_heard(STK_SAW_PUT_BACK), 1);
    carry((StkPlace){1, 3}, "G2", (StkPlace){6, 1});
    ASSERT_MOVES("G2 1.3>6.1");
}

static void a_block_shifted_on_top_is_still_one_move(void)
{
    begin(TOWER);
    see_gap(2, 2);
    pass(2, true);
    see(6, 1, "BS");
    pass(1, true);
    carry((StkPlace){6, 1}, "BS", (StkPlace){6, 2});
    ASSERT_MOVES("BS 2.2>6.2");
}

static void a_block_held_above_the_top_is_not_laid(void)
{
    begin(TOWER);
    see_gap(2, 2);
    see(6, 1, "BS");
    seen(6, 1)->seated = false;
    pass(6, true);
    ASSERT_MOVES("");
}

static void a_twin_under_a_hand_is_not_the_source(void)
{
    begin(TOWER);
    seen(1, 1)->state = STK_SLOT_UNOBSERVABLE;
    carry((StkPlace){3, 2}, "R3", (StkPlace){6, 3});
    ASSERT_MOVES("R3 3.2>6.3");
}

static void two_missing_twins_are_unsure_until_one_shows_again(void)
{
    begin(TOWER);
    see_gap(1, 1);
    carry((StkPlace){3, 2}, "R3", (StkPlace){6, 3});
    ASSERT_MOVES("R3? 1.1>6.3");
    see(1, 1, "R3");
    pass(3, false);
    ASSERT_MOVES("R3 3.2>6.3");
}

static void blocks_from_too_high_and_layers_begun_early_are_seen_as_they_are(void)
{
    begin(TOWER);
    carry((StkPlace){5, 1}, "Y2", (StkPlace){6, 2});
    carry((StkPlace){1, 2}, "B1", (StkPlace){7, 2});
    carry((StkPlace){2, 1}, "Y4", (StkPlace){6, 3});
    ASSERT_MOVES("Y2 5.1>6.2, B1 1.2>7.2, Y4 2.1>6.3");
}

static void missed_moves_are_ordered_by_layer_and_unsure_within_one(void)
{
    begin(TOWER);
    carry((StkPlace){2, 2}, "BS", (StkPlace){6, 2});
    see_gap(1, 2);
    see_gap(3, 3);
    see_gap(4, 1);
    see(6, 1, "PW");
    see(6, 3, "B1");
    see(7, 1, "G4");
    pass(2, false);
    ASSERT_MOVES("BS 2.2>6.2, PW? 3.3>6.1, B1? 1.2>6.3, G4 4.1>7.1");
    CU_ASSERT_TRUE(last_heard(STK_SAW_MOVE)->move.unseen);
}

static void a_better_look_corrects_an_unsure_move(void)
{
    begin("R3 B1 G2 Y4 B? G1 B2 R3 PW");
    see_gap(2, 2);
    pass(2, true);
    see(4, 1, "B?");
    pass(3, false);
    ASSERT_MOVES("B?? 2.2>4.1");
    for (int look = 0; look < 4; look++) {
        see(4, 1, "BS");
        pass(1, false);
    }
    ASSERT_MOVES("BS 2.2>4.1");
    pass(5, false);
    CU_ASSERT_EQUAL(last_heard(STK_SAW_TOWER_REVISED)->tower.slots[1][1].guess.block.face,
                    STK_SKIP);
}

static void a_tower_being_built_makes_no_moves(void)
{
    begin(TOWER);
    see(6, 1, "R1");
    see(6, 2, "R2");
    see(6, 3, "R4");
    pass(3, false);
    ASSERT_MOVES("");
    CU_ASSERT_EQUAL(last_heard(STK_SAW_TOWER_REVISED)->tower.layers, 6);
}

static void a_block_from_nowhere_in_mid_game_is_not_lost_in_silence(void)
{
    begin("R3 -- G2 Y4 BS G1 B2 R3 PW");
    see(4, 1, "B1");
    pass(3, false);
    ASSERT_MOVES("B1? 0.0>4.1");
}

static void a_doubtful_block_beyond_the_whole_set_is_no_move(void)
{
    char whole_set[3 * sizeof TOWER];
    snprintf(whole_set, sizeof whole_set, "%s %s %s", TOWER, TOWER, TOWER);
    begin(whole_set);
    carry((StkPlace){2, 2}, "BS", (StkPlace){16, 2});
    see(17, 2, "R?");
    pass(6, false);
    ASSERT_MOVES("BS 2.2>16.2");
    CU_ASSERT_FALSE(inference.waiting);
}

static void a_layer_begun_over_a_hidden_gap_may_follow_a_missed_move(void)
{
    begin(TOWER);
    carry((StkPlace){2, 2}, "BS", (StkPlace){6, 2});
    seen(6, 1)->state = STK_SLOT_UNOBSERVABLE;
    carry((StkPlace){1, 2}, "B1", (StkPlace){7, 2});
    ASSERT_MOVES("BS 2.2>6.2, B1? 1.2>7.2");
    CU_ASSERT_TRUE(last_heard(STK_SAW_MOVE)->move.unseen);
}

static void a_block_that_went_up_and_was_lost_casts_doubt_on_the_next(void)
{
    begin(TOWER);
    see_gap(2, 2);
    pass(2, true);
    states.vain_visit = states.time;
    pass(2, false);
    carry((StkPlace){1, 2}, "B1", (StkPlace){6, 2});
    ASSERT_MOVES("B1? 1.2>6.2");
    CU_ASSERT_TRUE(last_heard(STK_SAW_MOVE)->move.unseen);
}

static void a_block_that_went_up_and_was_lost_casts_doubt_on_the_fall(void)
{
    for (int went_up = 0; went_up < 2; went_up++) {
        begin(TOWER);
        see_gap(2, 2);
        pass(2, true);
        states.vain_visit = went_up ? states.time : 0;
        pass(2, false);
        stk_inference_end(&inference, &states, -INFINITY);
        CU_ASSERT_EQUAL(times_heard(STK_SAW_UNEXPLAINED), went_up);
    }
}

static void where_ends_are_thin_a_reach_with_no_move_casts_doubt_on_the_fall(void)
{
    for (int thin = 0; thin < 2; thin++) {
        begin(TOWER);
        states.miscounted = thin;
        carry((StkPlace){2, 2}, "BS", (StkPlace){6, 1});
        stk_inference_end(&inference, &states, states.time - 1);
        CU_ASSERT_EQUAL(times_heard(STK_SAW_UNEXPLAINED), thin);
    }
}

static void a_slot_that_was_given_wrongly_is_corrected_and_makes_no_move(void)
{
    begin(TOWER);
    carry((StkPlace){2, 2}, "BS", (StkPlace){6, 1});
    *seen(6, 2) = *seen(6, 1);
    seen(6, 2)->first_given = 1;
    *seen(6, 1) = (StkSlotView){0};
    carry((StkPlace){1, 3}, "G2", (StkPlace){6, 1});
    ASSERT_MOVES("BS 2.2>6.2, G2 1.3>6.1");
}

static void a_block_put_into_another_gap_is_unexplained(void)
{
    begin("R3 -- G2 Y4 BS G1 B2 R3 PW G4 Y1 RV Y2 B4 GD");
    carry((StkPlace){3, 3}, "PW", (StkPlace){1, 2});
    ASSERT_MOVES("");
    CU_ASSERT_EQUAL(times_heard(STK_SAW_UNEXPLAINED), 1);
    CU_ASSERT_TRUE(last_heard(STK_SAW_UNEXPLAINED)->tower.slots[0][1].filled);
}

static void a_block_left_far_out_gets_one_reminder(void)
{
    begin(TOWER);
    seen(2, 3)->slide = 0.7F;
    seen(2, 3)->state = STK_SLOT_STICKING_OUT;
    pass(1, true);
    pass(9, false);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_STICKING_OUT), 1);
    CU_ASSERT_EQUAL(last_heard(STK_SAW_STICKING_OUT)->place.layer, 2);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_move_is_timed_when_its_block_came_to_rest),
        TEST(a_block_that_hovers_over_its_slot_is_not_laid_yet),
        TEST(a_block_is_laid_though_its_gap_passes_for_an_end_far_out),
        TEST(a_block_pulled_out_and_put_back_is_no_move),
        TEST(a_block_that_a_new_view_lacks_was_not_lifted),
        TEST(a_laid_block_taken_back_undoes_its_move),
        TEST(a_block_shifted_on_top_is_still_one_move),
        TEST(a_block_held_above_the_top_is_not_laid),
        TEST(a_twin_under_a_hand_is_not_the_source),
        TEST(two_missing_twins_are_unsure_until_one_shows_again),
        TEST(blocks_from_too_high_and_layers_begun_early_are_seen_as_they_are),
        TEST(missed_moves_are_ordered_by_layer_and_unsure_within_one),
        TEST(a_better_look_corrects_an_unsure_move),
        TEST(a_tower_being_built_makes_no_moves),
        TEST(a_block_from_nowhere_in_mid_game_is_not_lost_in_silence),
        TEST(a_doubtful_block_beyond_the_whole_set_is_no_move),
        TEST(a_layer_begun_over_a_hidden_gap_may_follow_a_missed_move),
        TEST(a_block_that_went_up_and_was_lost_casts_doubt_on_the_next),
        TEST(a_block_that_went_up_and_was_lost_casts_doubt_on_the_fall),
        TEST(where_ends_are_thin_a_reach_with_no_move_casts_doubt_on_the_fall),
        TEST(a_slot_that_was_given_wrongly_is_corrected_and_makes_no_move),
        TEST(a_block_put_into_another_gap_is_unexplained),
        TEST(a_block_left_far_out_gets_one_reminder),
    };
    return RUN_SUITE(cases);
}

/* Whole scenes at the table, on frames that the test draws. */
#include "tests/support/suite.h"
#include "tests/vision/heard.h"
#include "tests/vision/studio.h"
#include "vision/watcher.h"

enum {
    LAYERS = 13
};

static const StkRgb DARK_SKIN = {0.36F, 0.24F, 0.18F};
static const StkRgb BLUE_GLOVE = {0.2F, 0.35F, 0.8F};

static Studio studio;
static StkWatcher *watcher;
static double now;

static void show(double seconds)
{
    StkFrame frame = studio_shoot(&studio);
    for (int tenth = 0; tenth < (int)(seconds * 10 + 0.5); tenth++)
        stk_watcher_feed(watcher, &frame, now += 0.1);
}

static void begin_with(Studio first)
{
    stk_watcher_free(watcher);
    watcher = stk_watcher_new(NULL, hear, NULL);
    forget_heard();
    now = 0;
    studio = first;
    show(1);
}

static Studio usual_tower(void)
{
    Studio usual = studio_with_tower(LAYERS, 7);
    studio_put(&usual, (StkPlace){3, 2}, block_named("R3"));
    studio_put(&usual, (StkPlace){6, 1}, block_named("BS"));
    studio_put(&usual, (StkPlace){LAYERS, 1}, block_named("Y1"));
    studio_put(&usual, (StkPlace){LAYERS, 2}, block_named("G2"));
    studio_put(&usual, (StkPlace){LAYERS, 3}, block_named("Y4"));
    return usual;
}

static void begin(void)
{
    begin_with(usual_tower());
}

/* Arm 0 comes from the left, arm 1 from the right; the hand stops `short_by` pixels off the axis.
 */
static void reach(int arm, int layer, float short_by, StkRgb colour)
{
    StkPoint at = studio_layer_at(&studio, layer);
    float side = arm ? 1 : -1;
    studio.arms[arm] =
        (StudioArm){{at.x + side * 500, at.y - 90}, {at.x + side * short_by, at.y}, 90, colour};
}

static void withdraw(void)
{
    studio.arms[0].thickness = studio.arms[1].thickness = 0;
}

static void play(StkPlace from, StkPlace to)
{
    reach(0, from.layer, 90, DARK_SKIN);
    show(1);
    studio_move(&studio, from, to);
    withdraw();
    show(1.5);
}

static void block_the_view(double seconds)
{
    studio.arms[0] = (StudioArm){{330, 1200}, {330, 100}, 520, {0.45F, 0.3F, 0.25F}};
    show(seconds);
}

static void a_tried_block_is_no_move(void)
{
    begin();
    studio.slides[4][1] = 14;
    show(1);
    studio.slides[4][1] = 2;
    show(2);
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    ASSERT_MOVES("R3 3.2>14.1");
    CU_ASSERT_EQUAL(times_heard(STK_SAW_TOWER), 1);
}

static void a_move_is_read_past_a_resting_hand(void)
{
    begin();
    reach(1, 9, 30, DARK_SKIN);
    show(5);
    studio_move(&studio, (StkPlace){3, 2}, (StkPlace){14, 1});
    show(1);
    ASSERT_MOVES("R3 3.2>14.1");
}

static void an_arm_that_rests_over_the_top_is_no_fall(void)
{
    const StkRgb sleeves[] = {DARK_SKIN, BLUE_GLOVE, {0.95F, 0.95F, 0.95F}};
    begin();
    for (size_t i = 0; i < sizeof sleeves / sizeof sleeves[0]; i++) {
        reach(0, LAYERS - 1, -60, sleeves[i]);
        studio.arms[0].thickness = 190;
        show(7);
        withdraw();
        show(1);
    }
    CU_ASSERT_EQUAL(times_heard(STK_SAW_FALL), 0);
    ASSERT_MOVES("");
}

static void a_move_behind_a_blocked_view_is_worked_out(void)
{
    begin();
    block_the_view(6);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_VIEW_LOST), 1);
    studio_move(&studio, (StkPlace){6, 1}, (StkPlace){14, 2});
    withdraw();
    show(2);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_VIEW_BACK), 1);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_FALL), 0);
    ASSERT_MOVES("BS 6.1>14.2");
    CU_ASSERT_TRUE(last_heard(STK_SAW_MOVE)->move.unseen);
}

static void lights_out_and_a_new_lamp_are_neither_move_nor_fall(void)
{
    begin();
    studio.light = (StkRgb){0.01F, 0.01F, 0.01F};
    show(5);
    studio.light = (StkRgb){0.9F, 0.7F, 0.45F};
    show(3);
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    ASSERT_MOVES("R3 3.2>14.1");
    CU_ASSERT_EQUAL(times_heard(STK_SAW_FALL), 0);
}

static void a_camera_carried_to_another_corner_keeps_the_slots(void)
{
    begin();
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    studio.azimuth += 85;
    studio.offset = (StkPoint){120, 10};
    show(3);
    play((StkPlace){6, 1}, (StkPlace){14, 3});
    ASSERT_MOVES("R3 3.2>14.1, BS 6.1>14.3");
    CU_ASSERT_EQUAL(times_heard(STK_SAW_FALL) + times_heard(STK_SAW_UNEXPLAINED), 0);
}

static void another_tower_in_mid_game_is_unexplained_and_followed(void)
{
    begin();
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    block_the_view(3);
    studio = studio_with_tower(LAYERS, 99);
    studio_put(&studio, (StkPlace){2, 2}, block_named("G4"));
    show(7);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_UNEXPLAINED), 1);
    play((StkPlace){2, 2}, (StkPlace){14, 2});
    ASSERT_MOVES("R3 3.2>14.1, G4 2.2>14.2");
}

static void two_hands_are_reported_but_changing_hands_is_not(void)
{
    begin();
    reach(0, 3, 110, DARK_SKIN);
    show(1);
    reach(1, 5, 110, BLUE_GLOVE);
    show(0.3);
    studio.arms[0].thickness = 0;
    show(1);
    withdraw();
    show(1);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_TWO_HANDS), 0);
    reach(1, 8, 110, BLUE_GLOVE);
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    CU_ASSERT_EQUAL(times_heard(STK_SAW_TWO_HANDS), 1);
    CU_ASSERT_TRUE(last_heard(STK_SAW_MOVE)->move.two_hands);
}

static void an_arm_that_passes_over_the_tower_is_one_hand(void)
{
    begin();
    reach(0, LAYERS + 2, -230, BLUE_GLOVE);
    studio.arms[0].shoulder.y = studio.arms[0].hand.y;
    studio.arms[0].thickness = 60;
    show(2);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_TWO_HANDS), 0);
}

static void assert_falls(int layers_left, StkFallCause cause)
{
    double time = now;
    studio_topple(&studio, layers_left);
    withdraw();
    show(4);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_FALL), 1);
    CU_ASSERT_DOUBLE_EQUAL(last_heard(STK_SAW_FALL)->time, time, 0.4);
    CU_ASSERT_EQUAL(last_heard(STK_SAW_FALL)->cause, cause);
}

static void a_fall_is_put_down_to_a_touch_a_laying_or_nobody(void)
{
    begin();
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    reach(1, 4, 110, DARK_SKIN);
    show(1);
    assert_falls(2, STK_FALL_BY_TOUCH);

    begin();
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    assert_falls(LAYERS - 2, STK_FALL_BY_LAYING);

    begin();
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    show(6);
    assert_falls(0, STK_FALL_UNTOUCHED);
}

static void a_shaking_camera_loses_neither_move_nor_fall(void)
{
    begin();
    for (int tenth = 0; tenth < 45; tenth++) {
        studio.offset = (StkPoint){45 * sinf((float)tenth * 0.45F), 12 * sinf((float)tenth * 0.7F)};
        if (tenth == 8)
            studio_move(&studio, (StkPlace){3, 2}, (StkPlace){14, 1});
        if (tenth == 25)
            studio_topple(&studio, 0);
        show(0.1);
    }
    ASSERT_MOVES("R3 3.2>14.1");
    CU_ASSERT_DOUBLE_EQUAL(last_heard(STK_SAW_FALL)->time, 3.5, 0.5);
}

static void a_stump_is_no_new_game_but_a_rebuilt_tower_is(void)
{
    begin();
    show(6);
    assert_falls(LAYERS - 2, STK_FALL_UNTOUCHED);
    show(4);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_TOWER), 1);
    studio = studio_with_tower(LAYERS, 99);
    show(3);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_TOWER), 2);
}

static void a_tower_being_built_becomes_the_opening_tower(void)
{
    Studio begun = usual_tower();
    begun.tower.layers = 5;
    begin_with(begun);
    while (studio.tower.layers < LAYERS) {
        studio.tower.layers += 2;
        show(3);
    }
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    ASSERT_MOVES("R3 3.2>14.1");
    CU_ASSERT_EQUAL(stk_tower_blocks(&last_heard(STK_SAW_TOWER_REVISED)->tower),
                    LAYERS * STK_SLOTS);
}

static void a_resumed_game_gives_the_move_that_was_missed(void)
{
    begin();
    StkTower known = last_heard(STK_SAW_TOWER)->tower;
    studio_move(&studio, (StkPlace){6, 1}, (StkPlace){14, 2});
    stk_watcher_resume(watcher, &known, 8);
    show(2);
    ASSERT_MOVES("BS 6.1>14.2");
    CU_ASSERT_EQUAL(last_heard(STK_SAW_MOVE)->move.id, 8);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_TOWER), 1);
}

static void from_above_colours_and_the_fall_are_seen(void)
{
    Studio above = usual_tower();
    above.elevation = 87;
    begin_with(above);
    play((StkPlace){3, 2}, (StkPlace){14, 1});
    play((StkPlace){6, 1}, (StkPlace){14, 3});
    ASSERT_MOVES("R?? 0.0>0.0, B?? 0.0>0.0");
    CU_ASSERT_EQUAL(times_heard(STK_SAW_FROM_ABOVE), 1);
    show(6);
    assert_falls(0, STK_FALL_UNTOUCHED);
}

static void from_above_a_block_laid_on_its_own_colour_is_an_unsure_move(void)
{
    Studio above = usual_tower();
    above.elevation = 87;
    above.azimuth = 0;
    begin_with(above);
    for (int slot = 1; slot <= STK_SLOTS; slot++) {
        studio_put(&studio, (StkPlace){14, slot}, block_named("R1"));
        show(1.5);
    }
    reach(0, 14, 150, DARK_SKIN);
    studio.arms[1] =
        (StudioArm){studio.arms[0].hand, studio_layer_at(&studio, 14), 32, {0.85F, 0.17F, 0.2F}};
    show(0.6);
    withdraw();
    studio_put(&studio, (StkPlace){15, 2}, block_named("R2"));
    show(1.5);
    CU_ASSERT_EQUAL(times_heard(STK_SAW_MOVE), 4);
    CU_ASSERT_EQUAL(last_heard(STK_SAW_MOVE)->move.guess.block.colour, STK_RED);
    CU_ASSERT_FALSE(last_heard(STK_SAW_MOVE)->move.guess.colour_sure);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_tried_block_is_no_move),
        TEST(a_move_is_read_past_a_resting_hand),
        TEST(an_arm_that_rests_over_the_top_is_no_fall),
        TEST(a_move_behind_a_blocked_view_is_worked_out),
        TEST(lights_out_and_a_new_lamp_are_neither_move_nor_fall),
        TEST(a_camera_carried_to_another_corner_keeps_the_slots),
        TEST(another_tower_in_mid_game_is_unexplained_and_followed),
        TEST(two_hands_are_reported_but_changing_hands_is_not),
        TEST(an_arm_that_passes_over_the_tower_is_one_hand),
        TEST(a_fall_is_put_down_to_a_touch_a_laying_or_nobody),
        TEST(a_shaking_camera_loses_neither_move_nor_fall),
        TEST(a_stump_is_no_new_game_but_a_rebuilt_tower_is),
        TEST(a_tower_being_built_becomes_the_opening_tower),
        TEST(a_resumed_game_gives_the_move_that_was_missed),
        TEST(from_above_colours_and_the_fall_are_seen),
        TEST(from_above_a_block_laid_on_its_own_colour_is_an_unsure_move),
    };
    int status = RUN_SUITE(cases);
    stk_watcher_free(watcher);
    return status;
}

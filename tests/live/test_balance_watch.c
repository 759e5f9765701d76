/* The warning when the tower leans near its limit. The test says what the camera sees. */
#include "app/live/balance_watch.h"
#include "pipelines/launch.h"
#include "tests/live/harness.h"

enum {
    LAYERS = 5,
    MANY_LOOKS = 10,
};

/* Block widths by which all above layer 3 is shifted. That layer's edge is at 1.5. */
static const float UPRIGHT = 0;
static const float NEAR_EDGE = 1.4F;
static const float FAR_OVER_EDGE = 2;

static StkSource *source;
static StkController *controller;
static StkBalanceWatch *watch;
static int warnings;

static void count_warning(void *user G_GNUC_UNUSED, const StkCall *call)
{
    if (!g_str_equal(call->key, "balance.near_limit"))
        return;
    warnings++;
    CU_ASSERT(call->urgent);
    CU_ASSERT_STRING_EQUAL(call->text[STK_LANG_EN], "The tower leans near its limit, over layer 3");
    CU_ASSERT_STRING_EQUAL(call->speech[STK_LANG_EN], "Careful: the tower is leaning");
}

static bool see_tower(StkReferee *referee, void *user G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    StkObservation seen = {.kind = STK_SAW_TOWER, .tower.layers = LAYERS};
    for (int i = 0; i < LAYERS * STK_SLOTS; i++)
        seen.tower.slots[i / STK_SLOTS][i % STK_SLOTS].filled = true;
    stk_referee_observe(referee, &seen);
    return true;
}

static void open_table(void)
{
    const StkResumeOptions options = {.party.setup.players = 2, .fresh = true};
    source = stk_source_new("videotestsrc is-live=true pattern=black");
    controller = stk_controller_open(source, NULL, NULL, &options, NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(controller);
    stk_controller_listen(controller, &(StkControllerListener){.called = count_warning});
    stk_controller_amend(controller, see_tower, NULL, NULL);
    watch = stk_balance_watch_new(controller);
    warnings = 0;
}

static void close_table(void)
{
    stk_balance_watch_free(watch);
    stk_controller_free(controller);
    stk_source_free(source);
}

static void look(float shift, bool idle, int times)
{
    StkSight sight = {.status = STK_READ_OK, .idle = idle};
    stk_tower_pose_upright(&sight.pose);
    for (int layer = 3; layer < LAYERS; layer++)
        sight.pose.layers[layer].centre.y += shift;
    for (int i = 0; i < times; i++)
        stk_balance_watch_look(watch, &sight);
}

static void it_warns_once_a_game(void)
{
    open_table();
    look(UPRIGHT, true, MANY_LOOKS);
    CU_ASSERT_EQUAL(warnings, 0);
    look(NEAR_EDGE, true, MANY_LOOKS);
    CU_ASSERT_EQUAL(warnings, 1);
    look(UPRIGHT, true, MANY_LOOKS);
    look(NEAR_EDGE, true, MANY_LOOKS);
    CU_ASSERT_EQUAL(warnings, 1);

    stk_controller_play_again(controller);
    stk_controller_amend(controller, see_tower, NULL, NULL);
    look(NEAR_EDGE, true, MANY_LOOKS);
    CU_ASSERT_EQUAL(warnings, 2);
    close_table();
}

static void a_glimpse_a_hand_a_misreading_or_a_pause_brings_no_warning(void)
{
    open_table();
    for (int i = 0; i < MANY_LOOKS; i++) {
        look(NEAR_EDGE, true, 1);
        look(UPRIGHT, true, 1);
    }
    look(NEAR_EDGE, false, MANY_LOOKS);
    look(FAR_OVER_EDGE, true, MANY_LOOKS);
    stk_controller_pause(controller, true);
    look(NEAR_EDGE, true, MANY_LOOKS);
    CU_ASSERT_EQUAL(warnings, 0);

    stk_controller_pause(controller, false);
    look(NEAR_EDGE, true, MANY_LOOKS);
    CU_ASSERT_EQUAL(warnings, 1);
    close_table();
}

int main(void)
{
    use_private_home();
    stk_gstreamer_init(NULL);
    const TestCase cases[] = {
        TEST(it_warns_once_a_game),
        TEST(a_glimpse_a_hand_a_misreading_or_a_pause_brings_no_warning),
    };
    return RUN_SUITE(cases);
}

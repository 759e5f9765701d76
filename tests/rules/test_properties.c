/* What must hold in every game, tried on seeded random ones. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "tests/rules/play.h"

enum {
    GAMES = 200,
    EVENTS = 30,
    SUMMARY_SIZE = 2048,
};

static uint32_t seed;

static int below(int limit)
{
    seed = seed * 1664525U + 1013904223U;
    return (int)((seed >> 8) % (unsigned)limit);
}

static StkBlock random_block(void)
{
    StkFace face = below(STK_FACE_COUNT);
    return (StkBlock){face == STK_WILD ? STK_PURPLE : below(STK_PURPLE), face};
}

static StkEvent random_event(void)
{
    StkEvent event = stk_event(below(2) ? STK_EVENT_LAID : below(STK_EVENT_KIND_COUNT));
    /* Undoing a join does not give the game before it: there is one player fewer. */
    if (event.kind == STK_EVENT_FALL || event.kind == STK_EVENT_JOINED)
        event.kind = STK_EVENT_UNO;
    event.move = stk_move_by_hand(random_block());
    event.move.sure = event.move.guess.sure = below(5) > 0;
    event.player = 1 + below(stk_game_setup(game).players);
    event.colour = below(STK_PURPLE);
    event.roll = below(STK_ROLL_COUNT);
    event.target = 1 + below(stk_game_event_count(game) + 1);
    return event;
}

static void start_game(int number)
{
    seed = number;
    int players = STK_MIN_PLAYERS + below(STK_MAX_PLAYERS - 1);
    play_by(below(2) ? 0 : below(2 * STK_RULE_LAST), players, "");
}

static void play_random_game(int number)
{
    start_game(number);
    for (int i = below(EVENTS); i > 0; i--) {
        StkEvent event = random_event();
        stk_game_add(game, &event);
    }
}

static void summarise(char summary[SUMMARY_SIZE])
{
    const StkState *now = state();
    snprintf(summary, SUMMARY_SIZE, "%s / %s / %s / %d %d %d %d %d", players(), verdicts(), next(),
             now->direction, now->player_sure, now->demand_sure, now->must_put_back,
             now->last_player);
}

static void expect_summary(const char *expected)
{
    char summary[SUMMARY_SIZE];
    summarise(summary);
    EXPECT(summary, expected);
}

/* A block that the rules allow now, by the best guesses. */
static StkBlock fitting_block(void)
{
    StkBlock block = random_block();
    while (!stk_demand_fits(state()->demand, block))
        block = random_block();
    return block;
}

static void misread(StkMove *seen)
{
    seen->sure = seen->guess.sure = false;
    seen->guess.colour_sure = below(3) > 0;
    if (!seen->guess.colour_sure)
        seen->guess.block = random_block();
    else if (seen->guess.block.colour != STK_PURPLE)
        seen->guess.block.face = below(STK_WILD + 1) - 1;
}

static void replay_gives_the_same_state(void)
{
    for (int number = 0; number < GAMES; number++) {
        play_random_game(number);
        char before[SUMMARY_SIZE];
        summarise(before);
        StkGame *original = game;
        game = stk_game_new(stk_game_setup(original));
        for (int id = 1; id <= stk_game_event_count(original); id++)
            CU_ASSERT_EQUAL(stk_game_restore(game, stk_game_event(original, id)), STK_ACCEPTED);
        stk_game_replay(game);
        stk_game_free(original);
        expect_summary(before);
    }
}

static void undo_restores_the_state_and_a_refusal_changes_nothing(void)
{
    for (int number = 0; number < GAMES; number++) {
        play_random_game(number);
        char before[SUMMARY_SIZE];
        summarise(before);
        StkEvent event = random_event();
        if (stk_game_add(game, &event) == STK_ACCEPTED) {
            event = stk_event(STK_EVENT_UNDO);
            event.target = stk_game_event_count(game);
            CU_ASSERT_EQUAL(stk_game_add(game, &event), STK_ACCEPTED);
        }
        expect_summary(before);
    }
}

static void the_toppler_never_wins(void)
{
    static const char *const falls[] = {"fall", "fall:laying", "fall:untouched", "fall:2"};
    for (int number = 0; number < GAMES; number++) {
        play_random_game(number);
        then(falls[number % 4]);
        StkFall fall = state()->fall;
        CU_ASSERT(fall.winner == 0 || fall.winner != fall.player);
    }
}

static void a_clean_game_has_no_foul_however_it_is_misread(void)
{
    for (int number = 0; number < GAMES; number++) {
        start_game(number);
        StkGame *seen = stk_game_new(stk_game_setup(game));
        for (int i = 0; i < EVENTS; i++) {
            StkEvent event = stk_event(STK_EVENT_LAID);
            event.move = stk_move_by_hand(fitting_block());
            event.colour = below(STK_PURPLE + 1) - 1;
            stk_game_add(game, &event);
            if (below(4) == 0)
                misread(&event.move);
            stk_game_add(seen, &event);
        }
        CU_ASSERT_EQUAL(strspn(verdicts(), "+"), EVENTS);
        stk_game_free(game);
        game = seen;
        CU_ASSERT_EQUAL(strspn(verdicts(), "+?"), EVENTS);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(replay_gives_the_same_state),
        TEST(undo_restores_the_state_and_a_refusal_changes_nothing),
        TEST(the_toppler_never_wins),
        TEST(a_clean_game_has_no_foul_however_it_is_misread),
    };
    return RUN_SUITE(cases);
}

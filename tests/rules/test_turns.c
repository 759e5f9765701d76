/* The games that fit: who was due, who toppled the tower and who won, when not all was seen. */
#include <stdint.h>
#include <stdio.h>

#include "tests/rules/play.h"

static const char PLAYED[] = "R1 -- B2 / B1 B3 Y2 / G4 G2 G1";

/* One digit for each event of the game so far: whose arm it was, or 0. */
static void arms(const char *movers)
{
    for (int i = 0; movers[i]; i++)
        stk_game_set_witness(game, i + 1, (StkWitness){.mover = movers[i] - '0'});
    stk_game_replay(game);
}

static void answer(StkEventKind kind, int player)
{
    StkEvent event = stk_event(kind);
    event.target = state()->fall.id;
    event.player = player;
    CU_ASSERT_EQUAL(stk_game_add(game, &event), STK_ACCEPTED);
}

static bool ends(int toppler, int winner, bool sure)
{
    StkFall fall = state()->fall;
    return fall.player == toppler && fall.winner == winner && fall.winner_sure == sure;
}

static void a_game_that_was_read_is_sure_and_asks_nothing(void)
{
    play(3, "R1 RS R2 fall");
    CU_ASSERT(ends(2, 1, true) && state()->fall.player_sure);
    CU_ASSERT_EQUAL(stk_game_question(game).kind, STK_ASK_NOTHING);
}

static void an_unread_face_leaves_the_winner_open(void)
{
    play(3, "R1 R? R2 fall");
    CU_ASSERT(ends(1, 3, false) && !state()->fall.player_sure);
    CU_ASSERT_EQUAL(stk_game_possible_winners(game), 1 << 1 | 1 << 2 | 1 << 3);
    CU_ASSERT(stk_game_question(game).id == state()->fall.id);
    amend(STK_EVENT_CORRECTED, 2, "RV");
    CU_ASSERT(ends(3, 1, true));
}

static void what_holds_in_every_game_is_sure(void)
{
    play(4, "R1 R? fall");
    CU_ASSERT(ends(3, 2, true) && !state()->fall.player_sure);
    CU_ASSERT_EQUAL(stk_game_question(game).kind, STK_ASK_TOPPLER);
    play(3, "RD R? R? R1 fall");
    CU_ASSERT(ends(1, 3, true));
}

static void arms_give_the_turn_and_show_symbols(void)
{
    play(4, "R? R? R? R? R? R? R? fall");
    arms("13214432");
    EXPECT(players(), "1 3 2 1 4 4 3");
    CU_ASSERT_EQUAL(move(1)->acted_as, STK_SKIP);
    CU_ASSERT_EQUAL(move(2)->acted_as, STK_REVERSE);
    CU_ASSERT_EQUAL(move(3)->acted_as, STK_FACE_UNKNOWN);
    CU_ASSERT_EQUAL(move(4)->acted_as, STK_DRAW_TWO);
    CU_ASSERT(move(7)->player_sure && ends(2, 3, true));
}

static void arms_change_no_verdict(void)
{
    play(4, "R? B? B? W G?");
    char before[8];
    snprintf(before, sizeof before, "%s", verdicts());
    arms("12341");
    EXPECT(verdicts(), before);
    arms("13214");
    EXPECT(verdicts(), before);
}

static void a_move_out_of_turn_leaves_the_order_and_is_no_foul(void)
{
    play(3, "R1 R2 R3 R4 fall");
    arms("13310");
    EXPECT(players(), "1 2 3 1");
    EXPECT(verdicts(), "++++");
    CU_ASSERT(move(2)->moved_by == 3 && move(2)->player_sure && ends(2, 1, true));
}

static void the_arm_has_the_fall_and_the_win(void)
{
    play(4, "R1 R2 fall");
    arms("134");
    CU_ASSERT(ends(4, 3, true));
    arms("130");
    CU_ASSERT_FALSE(state()->fall.player_sure);
    play(3, "R1 R2 fall:untouched");
    arms("122");
    CU_ASSERT(ends(0, 2, true));
}

static void uno_holds_against_whoever_laid_the_last_block(void)
{
    play(4, "R1 R2");
    CU_ASSERT_EQUAL(attempt("uno:4:r"), STK_REFUSED_UNO_TOO_LATE);
    arms("14");
    CU_ASSERT_EQUAL(attempt("uno:4:r"), STK_ACCEPTED);
}

static void a_late_start_leaves_the_first_verdict_and_the_turn_open(void)
{
    play_on(PLAYED, 3, "B2@13>41");
    EXPECT(verdicts(), "?");
    play_on(PLAYED, 3, "G3 G1");
    EXPECT(verdicts(), "++");
    CU_ASSERT_EQUAL(stk_game_question(game).kind, STK_ASK_TURN);
    then("turn:2 G2");
    CU_ASSERT_EQUAL(stk_game_question(game).kind, STK_ASK_TURN);
    then("turn:1");
    CU_ASSERT_EQUAL(stk_game_question(game).kind, STK_ASK_NOTHING);
    then("fall");
    CU_ASSERT(ends(1, 2, true) && state()->direction == -1);
    play_on(PLAYED, 3, "G3 G1 fall");
    CU_ASSERT(ends(3, 2, false));
}

static void an_inferred_fall_is_unsure_until_people_have_spoken(void)
{
    play(3, "R1 R2 fall");
    stk_game_set_witness(game, 3, (StkWitness){.inferred = true});
    stk_game_replay(game);
    CU_ASSERT(ends(3, 2, false) && state()->fall.inferred && !state()->fall.player_sure);
    answer(STK_EVENT_TOPPLED, 1);
    CU_ASSERT_EQUAL(stk_game_question(game).kind, STK_ASK_WINNER);
    answer(STK_EVENT_WON, 3);
    CU_ASSERT(ends(1, 3, true));
}

static void a_matching_colour_needs_no_question(void)
{
    play(3, "R? R? R?");
    CU_ASSERT_EQUAL(stk_game_question(game).kind, STK_ASK_NOTHING);
    then("B?");
    CU_ASSERT_EQUAL(stk_game_question(game).id, move(4)->id);
}

static void rolls_that_nobody_told_leave_the_winner_open(void)
{
    play_by(STK_RULE_DIE, 3, "R1 B2 fall");
    CU_ASSERT(ends(3, 2, false));
    play_by(STK_RULE_DIE, 3, "roll:r R1 roll:b B2 roll:r fall");
    CU_ASSERT(ends(3, 2, true));
}

static uint32_t seed;

static int below(int limit)
{
    seed = seed * 1664525U + 1013904223U;
    return (int)((seed >> 8) % (unsigned)limit);
}

/* Plays a random game, fouls and all, and returns it with some faces and some arms hidden. */
static StkGame *play_half_seen(int arms_in_ten)
{
    play(STK_MIN_PLAYERS + below(5), "");
    StkGame *seen = stk_game_new(stk_game_setup(game));
    for (int left = 1 + below(20); left >= 0; left--) {
        StkEvent event = stk_event(left ? STK_EVENT_LAID : STK_EVENT_FALL);
        StkFace face = below(STK_FACE_COUNT);
        StkColour colour = face == STK_WILD ? STK_PURPLE : below(STK_PURPLE);
        event.move = stk_move_by_hand((StkBlock){colour, face});
        event.cause = below(STK_FALL_UNTOUCHED + 1);
        stk_game_add(game, &event);
        if (below(2))
            event.move = stk_move_by_hand((StkBlock){colour, STK_FACE_UNKNOWN});
        stk_game_add(seen, &event);
        int mover = left ? stk_game_last_ruling(game)->player : state()->fall.player;
        if (below(10) < arms_in_ten)
            stk_game_set_witness(seen, stk_game_event_count(seen), (StkWitness){.mover = mover});
    }
    stk_game_replay(seen);
    return seen;
}

static void two_true_answers_settle_any_result(void)
{
    for (int number = 0; number < 330; number++) {
        seed = number;
        StkGame *seen = play_half_seen(number % 11);
        for (int asked = 0; asked < 2; asked++) {
            StkQuestion question = stk_game_question(seen);
            if (question.kind != STK_ASK_TOPPLER && question.kind != STK_ASK_WINNER)
                break;
            bool of_winner = question.kind == STK_ASK_WINNER;
            StkEvent word = stk_event(of_winner ? STK_EVENT_WON : STK_EVENT_TOPPLED);
            word.target = question.id;
            word.player = of_winner ? state()->fall.winner : state()->fall.player;
            CU_ASSERT(question.players >> word.player & 1);
            CU_ASSERT_EQUAL(stk_game_add(seen, &word), STK_ACCEPTED);
        }
        StkFall fall = stk_game_state(seen)->fall;
        CU_ASSERT(fall.winner_sure && fall.winner == state()->fall.winner);
        CU_ASSERT(fall.player_sure && fall.player == state()->fall.player);
        stk_game_free(seen);
    }
}

static void nothing_that_is_sure_is_wrong(void)
{
    for (int number = 0; number < 550; number++) {
        seed = number;
        int arms_in_ten = number % 11;
        StkGame *seen = play_half_seen(arms_in_ten);
        StkFall fall = stk_game_state(seen)->fall;
        CU_ASSERT(stk_game_possible_winners(seen) >> state()->fall.winner & 1);
        CU_ASSERT(!fall.winner_sure || fall.winner == state()->fall.winner);
        CU_ASSERT(!fall.player_sure || fall.player == state()->fall.player);
        CU_ASSERT(fall.winner_sure || arms_in_ten < 10);
        CU_ASSERT(fall.winner_sure || stk_game_question(seen).kind != STK_ASK_NOTHING);
        int count = 0;
        const StkRuling *rulings = stk_game_rulings(seen, &count);
        for (int i = 0; i < count; i++)
            CU_ASSERT(!rulings[i].player_sure || rulings[i].player == move(i + 1)->player);
        stk_game_free(seen);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_game_that_was_read_is_sure_and_asks_nothing),
        TEST(an_unread_face_leaves_the_winner_open),
        TEST(what_holds_in_every_game_is_sure),
        TEST(arms_give_the_turn_and_show_symbols),
        TEST(arms_change_no_verdict),
        TEST(a_move_out_of_turn_leaves_the_order_and_is_no_foul),
        TEST(the_arm_has_the_fall_and_the_win),
        TEST(uno_holds_against_whoever_laid_the_last_block),
        TEST(a_late_start_leaves_the_first_verdict_and_the_turn_open),
        TEST(an_inferred_fall_is_unsure_until_people_have_spoken),
        TEST(a_matching_colour_needs_no_question),
        TEST(rolls_that_nobody_told_leave_the_winner_open),
        TEST(two_true_answers_settle_any_result),
        TEST(nothing_that_is_sure_is_wrong),
    };
    return RUN_SUITE(cases);
}

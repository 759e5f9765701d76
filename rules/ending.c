#include "rules/ending.h"

#include <string.h>

enum {
    NOBODY = 1,
    /* As a toppler: whoever laid the last block, while the search has not come to that block. */
    LAST_LAYER = 1 << (STK_MAX_PLAYERS + 1),
};

static int known_actor(const StkTurnStep *step)
{
    return step->mover || step->kind != STK_TURN_STAYS ? step->mover : step->player;
}

int stk_turn_step_actor(const StkTurnStep *step)
{
    return known_actor(step) ? known_actor(step) : step->best.player;
}

/* After a move out of turn the players may go on from either player, until an arm or a word tells
 * which. */
static bool is_out_of_step(const StkTurnStep *steps, int index)
{
    for (int i = index; i >= 0 && steps[i].kind != STK_TURN_TOLD; i--)
        if (steps[i].suspect)
            return steps[i].suspect != steps[i].best.player;
    return false;
}

static StkPlayerSet actors(const StkTurnStep *steps, int index, int state)
{
    const StkTurnStep *step = &steps[index];
    int actor = known_actor(step);
    if (actor > 0)
        return 1U << actor;
    return is_out_of_step(steps, index) ? stk_players_seated(&step->seating)
                                        : 1U << stk_turn_of_state(state).player;
}

/* Takes one block, laid by one of `layers`, for games in which one of `topplers` has no winner yet.
 * Returns the topplers who still may have none. */
static StkPlayerSet meet_block(StkEnding *ending, StkPlayerSet topplers, StkPlayerSet layers)
{
    for (int toppler = 0; toppler <= STK_MAX_PLAYERS; toppler++)
        if (topplers >> toppler & 1)
            ending->winners |= layers & ~(1U << toppler);
    if (!(topplers & LAST_LAYER))
        return topplers & layers;
    ending->topplers |= layers;
    return layers;
}

/* `waiting` holds, for each state after the step, the topplers who have no winner yet. It is
 * replaced by the same before the step. Returns them all. */
static StkPlayerSet step_back(StkEnding *ending, unsigned rules, const StkTurnStep *steps,
                              int index, StkPlayerSet waiting[STK_TURN_STATES])
{
    const StkTurnStep *step = &steps[index];
    StkPlayerSet before[STK_TURN_STATES] = {0};
    StkPlayerSet all = 0;
    for (int state = 0; state < STK_TURN_STATES; state++) {
        if (!(step->fitting >> state & 1))
            continue;
        StkTurnEdge edges[STK_TURN_STATES];
        int count = stk_turns_fitting_edges(rules, steps, index, state, edges);
        for (int i = 0; i < count; i++) {
            StkPlayerSet topplers = waiting[edges[i].to];
            if (step->kind == STK_TURN_GAP)
                topplers = meet_block(ending, topplers, stk_players_seated(&step->seating));
            else if (step->counts && (step->kind != STK_TURN_MOVE || edges[i].face >= 0))
                topplers = meet_block(ending, topplers, actors(steps, index, state));
            before[state] |= topplers;
        }
        all |= before[state];
    }
    memcpy(waiting, before, sizeof before);
    return all;
}

static StkEnding best_guess(const StkTurnStep *steps, int count, StkFallFacts facts)
{
    StkEnding ending = {.toppler = facts.toppler};
    if (ending.toppler == STK_NOT_KNOWN && !facts.by_laying)
        ending.toppler = stk_turn_step_actor(&steps[count - 1]);
    for (int i = count - 2; i >= 0 && !ending.winner; i--) {
        if (!steps[i].counts)
            continue;
        int layer = stk_turn_step_actor(&steps[i]);
        if (ending.toppler == STK_NOT_KNOWN)
            ending.toppler = layer;
        ending.winner = layer == ending.toppler ? 0 : layer;
    }
    ending.toppler = ending.toppler == STK_NOT_KNOWN ? 0 : ending.toppler;
    return ending;
}

StkEnding stk_ending(unsigned rules, const StkTurnStep *steps, int count, StkFallFacts facts)
{
    const StkTurnStep *fall = &steps[count - 1];
    StkEnding ending = best_guess(steps, count, facts);
    ending.topplers = 1U << ending.toppler;
    ending.winners = 1U << ending.winner;

    StkPlayerSet waiting[STK_TURN_STATES] = {0};
    for (int state = 0; state < STK_TURN_STATES; state++) {
        if (!(fall->fitting >> state & 1))
            continue;
        if (facts.toppler != STK_NOT_KNOWN)
            waiting[state] = 1U << facts.toppler;
        else
            waiting[state] = facts.by_laying ? LAST_LAYER : actors(steps, count - 1, state);
        ending.topplers |= waiting[state] & ~(StkPlayerSet)LAST_LAYER;
    }
    StkPlayerSet left = NOBODY;
    for (int i = count - 2; i >= 0 && left; i--)
        left = step_back(&ending, rules, steps, i, waiting);
    ending.winners |= left ? NOBODY : 0;

    /* While the tower was out of view, anybody may have moved. */
    StkPlayerSet seated = stk_players_seated(&fall->seating);
    if (facts.inferred && facts.toppler == STK_NOT_KNOWN)
        ending.topplers |= seated | NOBODY;
    if (facts.inferred)
        ending.winners |= facts.toppler > 0 ? seated & ~ending.topplers : seated;

    if (facts.winner != STK_NOT_KNOWN && (!facts.winner || facts.winner != facts.toppler)) {
        StkPlayerSet others = ending.topplers & ~(facts.winner ? 1U << facts.winner : 0);
        if (!others)
            return ending;
        ending.winner = facts.winner;
        ending.winners = 1U << facts.winner;
        ending.topplers = others;
        ending.toppler = others >> ending.toppler & 1 ? ending.toppler : __builtin_ctz(others);
    }
    return ending;
}

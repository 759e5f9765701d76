/* The look-ups of rules/game.h that need nothing but its public side. */
#include <stddef.h>

#include "rules/game.h"

const StkRuling *stk_game_ruling(const StkGame *game, int id)
{
    int count = 0;
    const StkRuling *rulings = stk_game_rulings(game, &count);
    for (int i = 0; i < count; i++)
        if (rulings[i].id == id)
            return &rulings[i];
    return NULL;
}

const StkRuling *stk_game_ruling_numbered(const StkGame *game, int number)
{
    int count = 0;
    const StkRuling *rulings = stk_game_rulings(game, &count);
    for (int i = 0; i < count; i++)
        if (!rulings[i].put_back && rulings[i].number == number)
            return &rulings[i];
    return NULL;
}

const StkRuling *stk_game_last_ruling(const StkGame *game)
{
    int count = 0;
    const StkRuling *rulings = stk_game_rulings(game, &count);
    for (int i = count - 1; i >= 0; i--)
        if (!rulings[i].put_back)
            return &rulings[i];
    return NULL;
}

StkAnswer stk_state_allows(const StkState *state, StkPlace place)
{
    if (!state)
        return STK_NO;
    bool in_reach = place.layer >= 1 && place.layer < state->full_layer && place.slot >= 1 &&
                    place.slot <= STK_SLOTS;
    if (!in_reach || state->fall.id || state->must_put_back)
        return STK_NO;
    const StkSlot *slot = &state->tower.slots[place.layer - 1][place.slot - 1];
    if (!slot->filled)
        return STK_NO;
    if (state->none_left)
        return STK_YES;
    StkAnswer fits = stk_demand_fits_guess(state->demand, &slot->guess);
    bool by_colour = slot->guess.colour_sure && slot->guess.block.colour == state->demand.colour;
    return fits == STK_YES && !state->demand_sure && !by_colour ? STK_MAYBE : fits;
}

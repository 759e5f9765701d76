#include "rules/demand.h"

#include <stddef.h>

#include "rules/candidates.h"

bool stk_demand_fits(StkDemand demand, StkBlock block)
{
    if (demand.colour == STK_COLOUR_UNKNOWN)
        return true;
    if (block.colour == STK_PURPLE)
        return demand.wild;
    return block.colour == demand.colour ||
           (demand.face != STK_FACE_UNKNOWN && block.face == demand.face);
}

StkAnswer stk_demand_fits_guess(StkDemand demand, const StkGuess *guess)
{
    if (!guess)
        return STK_NO;
    StkBlock candidates[STK_BLOCK_KINDS];
    int count = stk_candidates(guess, candidates);
    int fitting = 0;
    for (int i = 0; i < count; i++)
        fitting += stk_demand_fits(demand, candidates[i]);
    if (fitting == count)
        return STK_YES;
    return fitting > 0 ? STK_MAYBE : STK_NO;
}

const char *stk_demand_name(StkDemandKind kind)
{
    static const char *const names[] = {"free",  "unnamed", "unrolled", "unread",
                                        "match", "debt",    "penalty"};
    return (unsigned)kind <= STK_DEMAND_PENALTY ? names[kind] : NULL;
}

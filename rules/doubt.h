/* Ruling 9, and what follows from it. Private to rules/.
 *
 * An unsure block leaves the next demand in doubt, so the rules keep every demand that could hold.
 * A move is a foul only if it breaks them all. It is legal if it meets all the likely ones: those
 * that take neither a foul that nobody saw, nor a symbol that the camera did not even suspect. */
#ifndef STACKO_RULES_DOUBT_H
#define STACKO_RULES_DOUBT_H

#include "rules/stack.h"
#include "rules/turn.h"

enum {
    /* Four colours, each with a face or none, to match or to owe; and a few with no colour. */
    STK_MAX_DEMANDS = 80,
};

typedef struct {
    StkDemand demand;
    bool likely;
} StkPossibility;

typedef struct {
    int count;
    StkPossibility all[STK_MAX_DEMANDS];
} StkDoubt;

typedef StkEffect (*StkEffectOf)(StkSetup setup, StkDemand demand, StkBlock block, StkColour named);

/* There is no doubt: `demand` holds. */
void stk_doubt_settle(StkDoubt *doubt, StkDemand demand);

/* Moves were missed: any block may be in order, and any debt may be open. */
void stk_doubt_widen(StkDoubt *doubt, StkSetup setup);

/* Play is taken up at `tower`, which may have no layers: any block on its top may be the last. */
void stk_doubt_resume(StkDoubt *doubt, StkSetup setup, const StkTower *tower);

/* Whether only one demand is likely. */
bool stk_doubt_is_settled(const StkDoubt *doubt);

/* Sets the verdict and the reason, for the block alone, from the ruling's move and demand. */
void stk_doubt_judge(const StkDoubt *doubt, const StkStack *stack, StkRuling *ruling);

/* Moves on to the demands that could follow the ruling's block. `expected` is the effect by
 * the best guesses, and always stays likely. */
void stk_doubt_advance(StkDoubt *doubt, StkSetup setup, const StkRuling *ruling,
                       StkEffectOf effect_of, StkEffect expected);

#endif

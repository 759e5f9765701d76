/* The tower as the rules follow it, for rulings 3 and 6. Private to rules/. */
#ifndef STACKO_RULES_STACK_H
#define STACKO_RULES_STACK_H

#include "rules/verdict.h"

typedef struct {
    StkTower tower;     /* has no layers when it is not known */
    int full_layer;     /* the highest that has been filled, even if a foul has since robbed it */
    int doubtful_layer; /* the highest touched by a move that is not sure */
    int untraced;       /* blocks taken from places that are not known, or not sure */
    bool shows_gaps;    /* the camera sees the ends of every layer: not from above, nor face-on */
} StkStack;

/* Whether moves were made before this opening tower was seen. */
bool stk_stack_began_earlier(const StkTower *opening);

void stk_stack_set(StkStack *stack, const StkTower *tower);

/* A block that is seen on top may be no move at all, if the camera should have seen the gap that it
 * left and did not. */
bool stk_stack_lacks_source(const StkStack *stack, const StkMove *move);

/* Whether a block that fits can still be taken, not counting the one at `except`. With no tower to
 * look at, the answer is yes. */
StkAnswer stk_stack_offers(const StkStack *stack, StkDemand demand, StkPlace except);

/* Ruling 3: STK_REASON_TOO_HIGH, _LAYER_NOT_FULL, _PLACE_UNSURE or _NONE. */
StkReason stk_stack_check(const StkStack *stack, const StkMove *move);

void stk_stack_apply(StkStack *stack, const StkMove *move);

#endif

/* Rulings 7 and 8 over every game that fits: who toppled the tower, and who won. Private to rules/.
 */
#ifndef STACKO_RULES_ENDING_H
#define STACKO_RULES_ENDING_H

#include "rules/turns.h"

enum {
    STK_NOT_KNOWN = -1,
};

/* What is known of a fall, apart from the turns. Player 0 is nobody. */
typedef struct {
    int toppler; /* or STK_NOT_KNOWN */
    int winner;  /* the same */
    bool by_laying;
    bool inferred;
} StkFallFacts;

typedef struct {
    int toppler; /* the best guesses */
    int winner;
    StkPlayerSet topplers;
    StkPlayerSet winners;
} StkEnding;

/* `steps` are solved, and the last of them is the fall. */
StkEnding stk_ending(unsigned rules, const StkTurnStep *steps, int count, StkFallFacts facts);

/* Who took the step, by the best guess. */
int stk_turn_step_actor(const StkTurnStep *step);

#endif

/* The blocks that a reading could really be. Private to rules/. */
#ifndef STACKO_RULES_CANDIDATES_H
#define STACKO_RULES_CANDIDATES_H

#include "rules/block.h"

enum {
    STK_BLOCK_KINDS = STK_PURPLE * STK_WILD + 1, /* four colours of seven faces, and the Wild */
};

/* Every block that agrees with what is sure of `guess`. Returns how many: at least one. */
int stk_candidates(const StkGuess *guess, StkBlock candidates[STK_BLOCK_KINDS]);

#endif

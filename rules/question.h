/* Chooses the question whose answer leaves the least open. Private to rules/. */
#ifndef STACKO_RULES_QUESTION_H
#define STACKO_RULES_QUESTION_H

#include "rules/trellis.h"

/* Tries the answers out on `trellis`, which is left unsolved. */
StkQuestion stk_question_choose(StkTrellis *trellis, const StkRuling *rulings, int count);

#endif

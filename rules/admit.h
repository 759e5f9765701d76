/* The checks that an event must pass before it joins a game. Private to rules/. */
#ifndef STACKO_RULES_ADMIT_H
#define STACKO_RULES_ADMIT_H

#include "rules/game.h"

/* The event with every field that its kind does not use reset. */
StkEvent stk_event_tidied(const StkEvent *event);

/* Whether the values of a tidied event are in range, and what it refers to exists. Whether it makes
 * sense at its point in the game shows only in the replay. */
StkRefusal stk_admit_form(const StkEvent *earlier, int count, const StkEvent *event);

/* Whether an amendment suits the move or the fall that it amends, as the game stands. Other events
 * pass. */
StkRefusal stk_admit_amendment(const StkRuling *rulings, int count, int players,
                               const StkFall *fall, const StkEvent *event);

#endif

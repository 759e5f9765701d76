/* Who sits at the table, and in which order. Private to rules/. */
#ifndef STACKO_RULES_SEATING_H
#define STACKO_RULES_SEATING_H

#include <stdbool.h>

#include "rules/setup.h"

typedef struct {
    int count;
    int players[STK_MAX_PLAYERS]; /* each to the left of the one before */
} StkSeating;

/* Players 1 to `players`, without the `latecomers`: bit N stands for player N. */
StkSeating stk_seating_new(int players, unsigned latecomers);

bool stk_seating_has(const StkSeating *seating, int player);

/* The player `steps` seats to the left of `player`, who is seated; to the right if negative. */
int stk_seating_step(const StkSeating *seating, int player, int steps);

/* Seats `player` to the left of `neighbour`; last, if `neighbour` is not seated. */
void stk_seating_add(StkSeating *seating, int player, int neighbour);
void stk_seating_remove(StkSeating *seating, int player);

#endif

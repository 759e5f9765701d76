/* Turns the arms that a camera saw into players. The record keeps the arms and not the players, so
 * a corrected face or another list of names is followed here too. Private to referee/. */
#ifndef STACKO_REFEREE_CORE_WITNESS_H
#define STACKO_REFEREE_CORE_WITNESS_H

#include "referee/core/referee_private.h"

/* Tells the game who made each move and the fall. Call it after each change of the game. */
void stk_match_witness(StkMatch *match);

#endif

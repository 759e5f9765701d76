/* Two cameras' accounts of one thing, made into one. Both are in the same numbering and on the same
 * clock. What one is sure of stands unless the other is sure of something else, and two unsure
 * accounts never make a sure one. */
#ifndef STACKO_REFEREE_FUSION_MERGE_H
#define STACKO_REFEREE_FUSION_MERGE_H

#include "vision/observation.h"

StkGuess stk_merge_guesses(const StkGuess *first, const StkGuess *second);

/* Reads the blocks of `tower` better from `other`, which may have been played on since. */
void stk_merge_towers(StkTower *tower, const StkTower *other);

/* These two leave the arm to the caller. */
StkObservation stk_merge_moves(const StkObservation *first, const StkObservation *second);
StkObservation stk_merge_falls(const StkObservation *first, const StkObservation *second);

/* The evidence that two reports are of one move; it is enough from STK_SAME_MOVE on. While the
 * clocks are not known to agree, time tells nothing. */
float stk_same_move_evidence(const StkObservation *a, const StkObservation *b, bool clocks_agree);
#define STK_SAME_MOVE 2.0F

/* Seconds by which two cameras that both saw a block laid may differ on when. */
#define STK_SAME_MOMENT 1.2

#endif

/* The inference's reasoning about a block that has appeared where it knew of none. */
#ifndef STACKO_VISION_MOVES_ARRIVALS_H
#define STACKO_VISION_MOVES_ARRIVALS_H

#include "vision/moves/inference.h"

/* Takes each as a move, a move put back, a tower being built, or a block that had been hidden. */
void stk_explain_arrivals(StkInference *inference, const StkSlotStates *states, bool final);

#endif

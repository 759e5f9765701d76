/* Which missing block an arrival is. */
#ifndef STACKO_VISION_MOVES_SOURCES_H
#define STACKO_VISION_MOVES_SOURCES_H

#include "vision/moves/inference.h"

typedef struct {
    int block;    /* its index in the inventory; -1 if no missing block could be it */
    bool likely;  /* its slot is seen empty, and it looks the same */
    bool certain; /* and no other block does as well */
    bool plain;   /* and that slot can be seen well */
} StkOrigin;

/* `seen_at` is since when the arrival has been in view: no block seen after that can be it. */
StkOrigin stk_find_source(const StkInference *inference, const StkSlotStates *states,
                          const StkEvidence *arrival, double seen_at);

/* Whether `laid` looks as it did before it was moved, and no block that is missing could be it. */
bool stk_is_only_source(const StkInference *inference, const StkSlotStates *states,
                        const StkKnownBlock *laid, double laid_at);

/* Whether the block was already out of seen when the last move ended: then it is most likely
 * hidden behind another, and not in anybody's hand. */
bool stk_was_missing_before(const StkInference *inference, const StkKnownBlock *block,
                            const StkSlotStates *states);

/* Whether a block other than `except` was carried to the top since the last move, was not found
 * there, and has not come back. */
bool stk_is_block_astray(const StkInference *inference, const StkSlotStates *states, int except);

/* Whether its end is seen to stick out by over `widths` more than it usually does. */
bool stk_is_newly_out(const StkKnownBlock *block, const StkSlotView *seen, float widths);

#endif

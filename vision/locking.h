/* What to make of a tower that a search has found: a new game, the known tower, or neither. */
#ifndef STACKO_VISION_LOCKING_H
#define STACKO_VISION_LOCKING_H

#include "vision/table.h"

/* Searches the frame, and locks on if what it finds can be followed. Returns whether it did. */
bool stk_seek(StkTable *table);

/* Draws the tower's silhouette again, and a new stage too if the tower has outgrown the old. */
void stk_outline_tower(StkTable *table);
void stk_outline_top(StkTable *table);

#endif

/* One step of a game seen from a corner: slots, moves, and the fall. */
#ifndef STACKO_VISION_FROM_CORNER_H
#define STACKO_VISION_FROM_CORNER_H

#include "vision/table.h"

void stk_follow_from_corner(StkTable *table, float elapsed);

#endif

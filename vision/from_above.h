/* One step of a game seen from straight above: the colour of each block laid, and the fall. */
#ifndef STACKO_VISION_FROM_ABOVE_H
#define STACKO_VISION_FROM_ABOVE_H

#include "vision/table.h"

void stk_follow_from_above(StkTable *table, float elapsed);

#endif

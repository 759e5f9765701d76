/* Keeps, from one run to the next, the box in which the user marked the tower. Each source has its
 * own. */
#ifndef STACKO_APP_LIVE_TOWER_MARK_H
#define STACKO_APP_LIVE_TOWER_MARK_H

#include "app/live/input.h"

/* Gives the input its kept mark, if it has one. */
void stk_tower_mark_restore(StkInput *input);

/* Marks the tower, and keeps the mark. An empty box clears it. The mark counts even if it can't be
 * kept, which is then the error. */
bool stk_tower_mark_set(StkInput *input, StkBox box, GError **error);

bool stk_tower_is_marked(const StkInput *input);

#endif

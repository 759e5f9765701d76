/* Who made each move. Seats are learnt from where the arms come from and what they wear. */
#ifndef STACKO_REFEREE_SEATS_MOVERS_H
#define STACKO_REFEREE_SEATS_MOVERS_H

#include "vision/observation.h"

/* A move, or the touch that toppled the tower. */
typedef struct {
    StkArm arm;
    int due; /* whose turn it was, from 1; 0 when unread faces leave that open */
} StkReach;

/* Sets `movers[i]` to the player who made `reaches[i]`, or to 0 when that is not sure. The reaches
 * are those of one game, in their order. Later ones may change what is said of earlier ones. */
void stk_infer_movers(int players, const StkReach *reaches, int count, int *movers);

#endif

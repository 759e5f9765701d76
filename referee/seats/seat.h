/* What is known of one player's seat and clothes, from the arms that are taken for theirs. */
#ifndef STACKO_REFEREE_SEATS_SEAT_H
#define STACKO_REFEREE_SEATS_SEAT_H

#include "vision/observation.h"

enum {
    STK_TRAITS = 5 /* bearing, the sleeve's two tints and its brightness, and the skin's */
};

/* Zero it to begin. */
typedef struct {
    float means[STK_TRAITS];
    float precisions[STK_TRAITS]; /* of the means; 0 where nothing has been seen */
} StkSeat;

bool stk_seat_is_known(const StkSeat *seat);

void stk_seat_learn(StkSeat *seat, const StkArm *arm);

/* The log odds that `arm` is that of `player`, counted from 0, against its being anybody's at any
 * table. A player who has not been seen is expected in their place in the round. */
float stk_seat_likeness(const StkSeat *seats, int players, int player, const StkArm *arm);

#endif

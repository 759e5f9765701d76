/* Hands observations to whoever is listening. */
#ifndef STACKO_VISION_TELLER_H
#define STACKO_VISION_TELLER_H

#include "vision/watcher.h"

typedef struct {
    StkObserver observer;
    void *user;
} StkTeller;

static inline void stk_tell(StkTeller teller, const StkObservation *observation)
{
    teller.observer(teller.user, observation);
}

/* For the kinds that say nothing but that they happened. */
static inline void stk_tell_that(StkTeller teller, StkObservationKind kind, double time)
{
    stk_tell(teller, &(StkObservation){.kind = kind, .time = time});
}

#endif

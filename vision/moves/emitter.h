/* Hands observations to whoever is listening. */
#ifndef STACKO_VISION_MOVES_EMITTER_H
#define STACKO_VISION_MOVES_EMITTER_H

#include "vision/watcher.h"

typedef struct {
    StkObserver observer;
    void *user;
} StkEmitter;

static inline void stk_emit(StkEmitter emitter, const StkObservation *observation)
{
    if (emitter.observer)
        emitter.observer(emitter.user, observation);
}

/* For the kinds that say nothing but that they happened. */
static inline void stk_emit_kind(StkEmitter emitter, StkObservationKind kind, double time)
{
    stk_emit(emitter, &(StkObservation){.kind = kind, .time = time});
}

#endif

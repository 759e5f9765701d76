/* The table's cameras, one or two, as one source of observations. */
#ifndef STACKO_APP_LIVE_INPUTS_H
#define STACKO_APP_LIVE_INPUTS_H

#include "app/live/input.h"

enum {
    STK_MOST_CAMERAS = 2,
};

typedef struct {
    StkObserver observed;
    /* `camera` counts from 0. Its input still has the health from before. */
    void (*health)(void *user, int camera, StkHealth health, const char *detail);
    void (*split)(void *user); /* the two have been found to show different towers */
    void *user;
} StkInputsListener;

typedef struct StkInputs StkInputs;

/* Borrows the sources; `second` may be NULL. Nothing is seen before stk_inputs_open(). */
StkInputs *stk_inputs_new(const StkSource *first, const StkSource *second,
                          const StkInputsListener *listener);
void stk_inputs_free(StkInputs *inputs);

/* NULL if there is no such camera. */
StkInput *stk_inputs_at(StkInputs *inputs, int camera);

/* See stk_input_open(). */
bool stk_inputs_open(StkInputs *inputs, bool hold, GError **error);

/* See the shared watcher's functions of these names. */
void stk_inputs_skip_to(StkInputs *inputs, double time);
void stk_inputs_start_over(StkInputs *inputs);
void stk_inputs_resume(StkInputs *inputs, const StkTower *tower, int next_move_id);

#endif

/* Cuts a clip for each move, fall and sighting of two hands, from the frames that are still at
 * hand. */
#ifndef STACKO_APP_LIVE_CLIPS_CUTTER_H
#define STACKO_APP_LIVE_CLIPS_CUTTER_H

#include "app/live/clips/clip.h"
#include "app/live/controller.h"

typedef struct StkCutter StkCutter;

/* `ready` takes over each clip. Free the cutter after the controller, with no turn of the main loop
 * between. */
StkCutter *stk_cutter_new(StkController *controller, void (*ready)(void *user, StkClip *clip),
                          void *user);
void stk_cutter_free(StkCutter *cutter);

#endif

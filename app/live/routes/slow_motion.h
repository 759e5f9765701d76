/* The replay of a fall: cuts its seconds from the frame ring, and serves them as /api/replay/N.jpg.
 * They are held in memory until the next game, and never written to disk. */
#ifndef STACKO_APP_LIVE_ROUTES_SLOW_MOTION_H
#define STACKO_APP_LIVE_ROUTES_SLOW_MOTION_H

#include "app/live/routes/site.h"

/* `ready` is called once the frames of a fall can be fetched. */
StkSlowMotion *stk_slow_motion_new(StkSite *site, void (*ready)(StkSite *site));
void stk_slow_motion_free(StkSlowMotion *replay);

/* {"times": [the time of each frame]}, or null while there is no replay. A new reference. */
json_t *stk_slow_motion_json(const StkSlowMotion *replay);

#endif

/* The buttons that change one game, whether it is the current one or an earlier one. */
#ifndef STACKO_APP_LIVE_ROUTES_AMENDMENTS_H
#define STACKO_APP_LIVE_ROUTES_AMENDMENTS_H

#include "app/live/routes/site.h"

/* What the routes end in, such as "correct"; NULL after the last. */
const char *stk_amendment_name(size_t index);

/* Carries out the button `name` on `game`, unless the tap is a repeat. `now` is the time of an
 * event that has none, or negative. If this returns false, the request has been refused. */
bool stk_amend(const StkRequest *request, const char *name, const StkFoundGame *game, double now);

#endif

/* Follows a live tower's balance, and warns once a game when it is near its limit. Runs on the
 * default main context. */
#ifndef STACKO_APP_LIVE_BALANCE_WATCH_H
#define STACKO_APP_LIVE_BALANCE_WATCH_H

#include "app/live/controller.h"

typedef struct StkBalanceWatch StkBalanceWatch;

/* Borrows `controller`. */
StkBalanceWatch *stk_balance_watch_new(StkController *controller);
void stk_balance_watch_free(StkBalanceWatch *watch);

/* Judges one sight of the tower. The watch does so with the camera's, once a second. */
void stk_balance_watch_look(StkBalanceWatch *watch, const StkSight *sight);

/* Adds "balance" to a table's state, and under the rule `hints`, "spare" to its blocks. */
void stk_balance_watch_describe(const StkBalanceWatch *watch, json_t *state);

#endif

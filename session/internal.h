/* What the program and the element use of a session, beyond the installed header. */
#ifndef STACKO_SESSION_INTERNAL_H
#define STACKO_SESSION_INTERNAL_H

#include "referee/core/referee.h"
#include "session/session.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkSession, stk_session_free)

/* As stk_session_new(). */
StkSession *stk_session_open(const StkSessionOptions *options, GError **error);

/* In place of stk_session_feed(), where the watcher is on another thread. `reading` is that of the
 * last tower in view, and `seen_at` the time of the frame. */
void stk_session_observe(StkSession *session, const StkObservation *observation,
                         const StkReading *reading, double seen_at);

StkReferee *stk_session_referee(StkSession *session);

#endif

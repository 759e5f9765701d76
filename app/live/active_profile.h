/* The profile that is in force at a live table, kept in step with its file. */
#ifndef STACKO_APP_LIVE_ACTIVE_PROFILE_H
#define STACKO_APP_LIVE_ACTIVE_PROFILE_H

#include "app/live/input.h"

/* Read its fields freely. The profile itself is the input's. */
typedef struct {
    StkInput *input;
    const char *name; /* or path */
    bool given;       /* by --profile, so the next start needs the file, and it is never deleted */
    bool can_undo;
    bool had_previous;
    StkProfile previous;
    void (*changed)(void *user); /* may be NULL */
    void *user;
} StkActiveProfile;

/* Borrows both. Without a `given` name, it loads what the page saved last time: a video has its
 * own, so that trying the demo leaves the family's alone. */
void stk_active_profile_init(StkActiveProfile *active, StkInput *input, const char *given);

/* NULL when none is in force. */
const StkProfile *stk_active_profile_get(const StkActiveProfile *active);

/* Puts `profile` in force and saves it; NULL forgets the one that is. It is in force even if the
 * file can't be changed, which is then the error. */
bool stk_active_profile_set(StkActiveProfile *active, const StkProfile *profile, GError **error);

/* Takes the last change back; `can_undo` must hold. */
bool stk_active_profile_undo(StkActiveProfile *active, GError **error);

#endif

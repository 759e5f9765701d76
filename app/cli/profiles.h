/* Profiles as files that users name and edit. */
#ifndef STACKO_APP_CLI_PROFILES_H
#define STACKO_APP_CLI_PROFILES_H

#include "calib/error.h"
#include "vision/profile.h"

/* Takes any encoding that an editor may save. A bare name that is not in the store, but is a file
 * in the current folder, means that file. Free with g_free(). */
StkProfile *stk_profile_load(const char *name_or_path, GError **error);

/* For a profile that nobody asked for: NULL if there is none, with a warning if it is unusable. */
StkProfile *stk_profile_load_if_saved(const char *name);

/* Looks at the profile that saving as `name_or_path` would replace. Gives it in `old`, or NULL when
 * there is none or it is damaged, which brings a warning. Fails for one from a newer version. */
bool stk_profile_peek(const char *name_or_path, StkProfile **old, GError **error);

#endif

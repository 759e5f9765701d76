/* Profiles as files that users name and edit. */
#ifndef STACKO_SESSION_PROFILE_FILE_H
#define STACKO_SESSION_PROFILE_FILE_H

#include "calib/error.h"
#include "vision/profile.h"

/* Takes any encoding that an editor may save. A bare name that is not in the store, but is a file
 * in the current folder, means that file. Free with g_free(). */
StkProfile *stk_profile_load(const char *name_or_path, GError **error);

#endif

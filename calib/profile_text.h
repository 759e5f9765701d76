/* A profile as the JSON text of its file. docs/calibration.md describes the format. */
#ifndef STACKO_CALIB_PROFILE_TEXT_H
#define STACKO_CALIB_PROFILE_TEXT_H

#include <jansson.h>

#include "calib/error.h"
#include "vision/profile.h"

enum {
    STK_PROFILE_FORMAT = 1
};

/* Free with g_free(). */
char *stk_profile_format(const StkProfile *profile);

/* A profile also keeps the words that a table has taught, which mean nothing here. `words` may be
 * NULL, as is the new reference that stk_profile_words() gives for a text that has none. */
char *stk_profile_format_with_words(const StkProfile *profile, json_t *words);
json_t *stk_profile_words(const char *text);

/* `text` is UTF-8. Names may be in any case, and unknown fields are passed over. Fails with
 * STK_CALIB_ERROR_DAMAGED or STK_CALIB_ERROR_NEWER, in words that follow the file's name, and then
 * leaves `profile` alone. */
bool stk_profile_parse(const char *text, StkProfile *profile, GError **error);

#endif

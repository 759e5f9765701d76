/* The words that a table has taught, as its profile keeps them: arrays of StkWordExample. */
#ifndef STACKO_APP_CLI_TAUGHT_WORDS_H
#define STACKO_APP_CLI_TAUGHT_WORDS_H

#include "hearing/example.h"
#include "vision/profile.h"

/* Empty for a NULL name, or a profile that is missing or has none. Damaged ones are left out, with
 * a warning. */
GArray *stk_taught_words_load(const char *name_or_path);

/* Warns if English is all that there is to hear, and PocketSphinx is not there to hear it. */
void stk_warn_without_sphinx(const GArray *taught);

/* Replaces the profile's words, and keeps the rest of it. */
bool stk_taught_words_save(const char *name_or_path, const GArray *examples, GError **error);

/* The other way round. A profile that is left with nothing in it is deleted. */
bool stk_profile_save_keeping_words(const char *name_or_path, const StkProfile *profile,
                                    GError **error);

#endif

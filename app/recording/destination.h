/* Whether an output may go where it is asked to: a file holds the format that its name says, and
 * never replaces an input, a file of another kind, or one in use. */
#ifndef STACKO_APP_RECORDING_DESTINATION_H
#define STACKO_APP_RECORDING_DESTINATION_H

#include "app/cli/file_name.h"

/* Finds out before any work is done. `taken` holds the files that the command reads or writes,
 * under any of their names; NULL items are passed over. */
bool stk_destination_check(const char *path, StkFileKind kind, const char *const *taken,
                           size_t count, GError **error);

#endif

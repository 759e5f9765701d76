/* `--record` and `--append`, for the commands that write a record once. */
#ifndef STACKO_APP_CLI_SAVE_RECORD_H
#define STACKO_APP_CLI_SAVE_RECORD_H

#include "referee/core/referee.h"

/* Says on standard error where the games that the file held have gone. */
bool stk_save_record(const StkReferee *referee, const char *path, bool append, GError **error);

#endif

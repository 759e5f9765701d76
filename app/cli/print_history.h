/* The result of stk_history_json() as text. */
#ifndef STACKO_APP_CLI_PRINT_HISTORY_H
#define STACKO_APP_CLI_PRINT_HISTORY_H

#include <stdio.h>

#include "referee/text/text.h"

/* A line for each game, the standings as a table, and then the head to head. */
void stk_print_history(FILE *stream, const json_t *history, StkLang lang);

#endif

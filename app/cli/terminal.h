/* Writing to the terminal. Results go to standard output, warnings and errors to standard error.
 * Use these and stdio, not g_print(), which turns Mongolian into question marks in the C locale. */
#ifndef STACKO_APP_CLI_TERMINAL_H
#define STACKO_APP_CLI_TERMINAL_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include "referee/error.h"

/* One line of valid UTF-8 with no control characters, whatever `text` holds. Free with g_free(). */
char *stk_terminal_safe(const char *text);

/* Whether `stream` is a terminal that wants colour: not a pipe, NO_COLOR or TERM=dumb. */
bool stk_terminal_has_colour(FILE *stream);

/* Prints "stacko: " and the message as one safe line, and returns the exit status: 2 for
 * STK_ERROR_USAGE and G_OPTION_ERROR, and 1 for any other error. */
int stk_fail(const GError *error);

/* The same for a wrong command line; returns 2. */
int stk_fail_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints "stacko: warning: " and the message as one safe line. */
void stk_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints `json` as one line on standard output, and drops the reference to it. */
void stk_print_json(json_t *json);

#endif

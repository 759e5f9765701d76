/* Runs the program as a user does. STACKO is its path. */
#ifndef STACKO_TESTS_CLI_PROGRAM_H
#define STACKO_TESTS_CLI_PROGRAM_H

#include "tests/rules/play.h"

/* Standard output and standard error of the last run. */
extern char *output;
extern char *complaint;

/* Returns the exit status. The locale is the bare one of a service. */
int stacko(const char *arguments);

/* The run must print nothing but one line that holds `cause`, on standard error. */
void expect_failure(const char *arguments, int status, const char *cause);

#endif

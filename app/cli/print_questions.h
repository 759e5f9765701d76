/* What is left open in recorded games, and how to settle it with a note. */
#ifndef STACKO_APP_CLI_PRINT_QUESTIONS_H
#define STACKO_APP_CLI_PRINT_QUESTIONS_H

#include <stdio.h>

#include "referee/core/referee.h"

/* One line for each game that has a question. */
void stk_print_questions(FILE *stream, const StkReferee *referee, StkLang lang);

#endif

/* The result of stk_history_json() for a spreadsheet: UTF-8 with a byte-order mark, without which
 * Excel garbles Cyrillic. Free each with g_free(). */
#ifndef STACKO_REFEREE_HISTORY_CSV_H
#define STACKO_REFEREE_HISTORY_CSV_H

#include <jansson.h>

/* A row for each player. */
char *stk_standings_csv(const json_t *history);

/* A row for each player of each game. */
char *stk_games_csv(const json_t *history);

#endif

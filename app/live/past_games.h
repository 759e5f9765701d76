/* The games that a table can look back on: those of its own record and, unless that was named by
 * --record, those of every record that `live` has kept. */
#ifndef STACKO_APP_LIVE_PAST_GAMES_H
#define STACKO_APP_LIVE_PAST_GAMES_H

#include "app/live/controller.h"

typedef struct StkPastGames StkPastGames;

/* Borrows `controller`. */
StkPastGames *stk_past_games_new(StkController *controller, bool own_record_only);
void stk_past_games_free(StkPastGames *past);

/* The folder of the other records, or NULL if there is none to look in. */
const char *stk_past_games_folder(const StkPastGames *past);

/* The summaries of this evening's games in other records, whose wins count at this table. */
json_t *stk_past_games_recent(const StkPastGames *past);

/* The id of the current game. Free with g_free(). */
char *stk_past_games_current_id(const StkPastGames *past);

typedef struct {
    const StkReferee *referee;
    int number;
    StkReferee *loaded; /* the same referee, for a game of another record; else NULL */
} StkFoundGame;

/* Finds a game by its id in the history. On failure it returns the catalogue's key of the cause,
 * and otherwise NULL. Another record is locked if it is `to_amend`. */
const char *stk_past_games_find(StkPastGames *past, const char *id, bool to_amend,
                                StkFoundGame *found);
void stk_found_game_clear(StkFoundGame *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StkFoundGame, stk_found_game_clear)

/* As stk_controller_amend(), for the referee of `found`. */
bool stk_past_games_amend(StkPastGames *past, const StkFoundGame *found, StkAmendFunc amend,
                          void *user, GError **error);

#endif

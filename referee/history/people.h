/* Who is who over many games. People are known by name, in any case. Somebody who is renamed in
 * mid-game takes their earlier games along, unless the new name has games of its own. */
#ifndef STACKO_REFEREE_HISTORY_PEOPLE_H
#define STACKO_REFEREE_HISTORY_PEOPLE_H

#include "referee/notation/party.h"

typedef struct StkPeople StkPeople;

/* `games` are summaries, oldest first; removed ones are passed over. */
StkPeople *stk_people_new(const json_t *games, StkLang lang);
void stk_people_free(StkPeople *people);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkPeople, stk_people_free)

/* People count from 0. Some may have been left with no games. */
int stk_people_count(const StkPeople *people);
/* As it was last written. */
const char *stk_people_name(const StkPeople *people, int person);

/* The person who was `player` in the game at `index`; -1 if there was none. */
int stk_people_in_game(const StkPeople *people, size_t index, int player);
/* The person who is `player` of `party`; -1 if they have not played. */
int stk_people_find(const StkPeople *people, const StkParty *party, int player);

#endif

/* The inside of the referee, shared by the files of referee/ that make it up. */
#ifndef STACKO_REFEREE_CORE_REFEREE_PRIVATE_H
#define STACKO_REFEREE_CORE_REFEREE_PRIVATE_H

#include "referee/core/referee.h"
#include "referee/record/journal.h"

/* One game, with what the rules need not know of it. */
typedef struct {
    StkParty party;
    StkGame *game;
    json_t *details;
} StkMatch;

typedef struct {
    StkListener listener;
    void *user;
} StkAudience;

struct StkReferee {
    GPtrArray *matches; /* never empty */
    GArray *audience;
    StkJournal *journal; /* NULL when no record is kept */
    bool journal_failing;
    bool told_of_light;
    int two_hands;       /* the player on whom two hands were seen, or 0 */
    int two_hands_since; /* how many events the game had then */
};

StkMatch *stk_referee_match(const StkReferee *referee, int game);
const StkGame *stk_current_game(const StkReferee *referee);

/* Opens another game, even if the current one is empty. */
void stk_referee_open_match(StkReferee *referee, const StkParty *party);

/* Adds the event to the current game, records it, and announces what follows from it. */
StkRefusal stk_referee_commit(StkReferee *referee, const StkEvent *event);

/* The same for any game (from 1), with nothing announced. */
StkRefusal stk_referee_commit_quietly(StkReferee *referee, int game, const StkEvent *event);
void stk_referee_set_detail_of(StkReferee *referee, int game, const char *key, json_t *value);

/* recording.c: each of these appends one line to the record, if there is one. */
void stk_record_game(StkReferee *referee);
void stk_record_party(StkReferee *referee, int game);
void stk_record_newest_event(StkReferee *referee, int game);
void stk_record_detail(StkReferee *referee, int game, const char *key, json_t *value);

#define STK_RECORD_MAGIC "stacko_record"
enum {
    STK_RECORD_FORMAT = 1,
};

#endif

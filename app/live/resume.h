/* Chooses the record of a live table: the one to take up again, or a new one. */
#ifndef STACKO_APP_LIVE_RESUME_H
#define STACKO_APP_LIVE_RESUME_H

#include "referee/core/referee.h"

/* A detail of a game that was played from a file. No camera takes such a game up. */
#define STK_DETAIL_FROM_FILE "from_file"

/* A tower may wait through dinner or a power cut, but next weekend's is another game. */
enum {
    STK_RECENT_SECONDS = 12 * 60 * 60
};

typedef struct {
    const char *record; /* --record, or NULL */
    StkParty party;     /* `setup.players` is 0 when nobody has said who plays */
    bool fresh;         /* begin a new game, whatever the record holds */
} StkResumeOptions;

/* The referee to play on with.
 *
 * A `record` that was asked for is always continued, so none of its games is lost. Otherwise the
 * latest record is, if it is recent. Other players or rules than the record's begin a new game.
 * `recording` says whether the referee writes a record yet: a table that has none makes one only
 * when play starts. */
StkReferee *stk_resume_referee(const StkResumeOptions *options, bool *recording, GError **error);

/* Whether the record says who plays, so that nobody need be asked again. */
bool stk_resume_has_players(const StkReferee *referee);

/* The time of the current game's latest event, or 0. */
double stk_resume_time(const StkReferee *referee);

#endif

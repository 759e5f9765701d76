/* Decides what the referee says, and says it to the listeners. Private to referee/. */
#ifndef STACKO_REFEREE_CORE_ANNOUNCE_H
#define STACKO_REFEREE_CORE_ANNOUNCE_H

#include "referee/core/referee.h"

/* What the table has been told, kept over one change so that only the difference is announced. */
typedef struct {
    StkRuling *rulings;
    int ruling_count;
    StkFall fall;
    int player;
    char *task; /* NULL before the game has begun */
} StkAnnounced;

StkAnnounced stk_announced_so_far(const StkReferee *referee);
void stk_announced_clear(StkAnnounced *announced);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StkAnnounced, stk_announced_clear)

/* The current game's newest event, and whatever it changed. */
void stk_announce_event(const StkReferee *referee, const StkAnnounced *before);

void stk_announce_game(const StkReferee *referee, double time);
void stk_announce_turn(const StkReferee *referee, double time);
void stk_announce_two_hands(const StkReferee *referee, double time, int player);
void stk_announce_loss(const StkReferee *referee, double time, StkViewLoss loss);

/* `name` is the message's placeholder, or NULL. */
void stk_announce_notice(const StkReferee *referee, double time, const char *key, const char *name,
                         const char *value);

#endif

/* The second half of a replay: the state of play, and one step of it. Private to rules/. */
#ifndef STACKO_RULES_FOLD_H
#define STACKO_RULES_FOLD_H

#include "rules/doubt.h"
#include "rules/game.h"
#include "rules/seating.h"
#include "rules/timeline.h"

enum {
    STK_MAX_PENALTIES = STK_MAX_PLAYERS, /* waiting at once; two is already rare */
};

typedef struct {
    int player;
    StkDemand demand;
    bool hearing_unsure;
} StkPenalty;

typedef struct {
    StkSetup setup; /* with as many players as are seated */
    int everybody;  /* how many there are, with those who have left or are yet to join */
    StkSeating seating;
    StkStack stack;

    /* The turn with every block at face value, which waits while penalties are paid. It admits UNO
     * calls; rules/trellis.h has the last word on who played. */
    int player;
    int direction;
    StkDemand demand;
    bool hearing_unsure; /* of the colour in `demand` */
    bool saw_every_turn;
    StkDoubt doubt;

    StkPenalty penalties[STK_MAX_PENALTIES];
    int penalty_count;
    bool in_hand;
    bool ordinary_in_hand; /* lifted before any penalty was open, so laid as the ordinary move */

    int must_put_back;
    int last_player;
    int last_mover; /* by the arm, or 0 */
    StkFall fall;
} StkFold;

void stk_fold_begin(StkFold *fold, StkSetup setup, const StkTimeline *timeline);

/* Takes one step of play, and fills `ruling` if it is a move. A refusal changes nothing. */
StkRefusal stk_fold_step(StkFold *fold, const StkStep *step, StkRuling *ruling);

void stk_fold_describe(const StkFold *fold, StkState *state);

#endif

/* The first half of a replay: amendments are worked into the play that they amend, which leaves
 * the game as it is now believed to have gone. Private to rules/. */
#ifndef STACKO_RULES_TIMELINE_H
#define STACKO_RULES_TIMELINE_H

#include "rules/game.h"
#include "rules/seating.h"

/* One event with its amendments. A Wild's named colour is in `event.colour`. */
typedef struct {
    StkEvent event;
    int id;
    bool undone;
    bool corrected;
    bool placed;        /* a person gave its places */
    bool places_unsure; /* the camera was not sure of the move, and nobody gave its places */
    bool lie_given;     /* a person said `event.lie` */
    StkHearing hearing; /* of `event.colour`; a move's event has its `lie` in that place */
    bool put_back;
    bool toppler_given; /* of a fall: a person named `event.player` */
    bool winner_given;  /* or `winner` */
    int winner;
    int mover;    /* of a move: who made it, by a person's word; or 0 */
    int previous; /* ids, in the order of play; 0 at either end */
    int next;

    /* Set as the game is folded. */
    StkWitness witness;
    StkSeating seating; /* before it */
    bool from_nowhere;  /* see stk_stack_lacks_source() */
    bool taken;         /* neither undone nor refused */
} StkStep;

typedef struct {
    const StkTower *opening; /* NULL when there is none */
    int first;               /* the id at which to start, or 0 */
    unsigned latecomers;     /* bit N: player N was not there at the start */
} StkTimeline;

/* Fills `steps[id]` for each id from 1 to `count`; `steps[0]` is scratch. Every `target` and
 * `before` must name an earlier event. Undone steps stay linked. */
StkTimeline stk_timeline_build(const StkEvent *events, int count, StkStep *steps);

#endif

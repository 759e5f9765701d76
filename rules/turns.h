/* Every order of play that fits what was seen. Private to rules/.
 *
 * A face that was not read may have been a Skip, a Reverse or a Draw Two, so the turn is a hidden
 * state, and the game a trellis of such states. A path through it costs one surprise for each move
 * out of turn and each symbol that the camera did not suspect. The paths with the fewest surprises
 * are the games that fit: what holds in all of them is sure, and the likeliest is the best guess.
 * No verdict depends on any of this. */
#ifndef STACKO_RULES_TURNS_H
#define STACKO_RULES_TURNS_H

#include <stdint.h>

#include "rules/event.h"
#include "rules/seating.h"

/* Bit N stands for player N, and bit 0 for nobody. */
typedef unsigned StkPlayerSet;

typedef struct {
    int player;
    int direction;
    int owed;
} StkTurn;

enum {
    STK_TURN_STATES = STK_MAX_PLAYERS * 2 * 3,
    STK_TURN_FACES = 4, /* a number or a Wild; Skip; Reverse; Draw Two */
};

typedef enum {
    STK_TURN_MOVE,  /* `guess` is laid */
    STK_TURN_STAYS, /* a penalty block, one that does not count, or the end of the game so far */
    STK_TURN_ROLL,  /* `roll`, which may be unknown */
    STK_TURN_TOLD,  /* a person says that `player` is due */
    STK_TURN_LEAVE, /* `player` leaves */
    STK_TURN_GAP,   /* any number of moves were missed */
} StkTurnStepKind;

typedef struct {
    StkTurnStepKind kind;
    int id; /* of its event, or 0 */
    StkSeating seating;
    StkGuess guess;
    StkRoll roll;
    int player;       /* see the kinds; for STK_TURN_STAYS, who pays a penalty, or 0 */
    int mover;        /* whose arm it was, or 0 */
    int suspect;      /* who is taken to have been due, by an arm or a person's word; or 0 */
    bool counts;      /* as a block laid, for the win */
    bool may_be_void; /* perhaps no block was moved at all */
    bool any_face;    /* it may have changed places with a symbol */

    /* Found by stk_turns_solve(), of the moment before the step. */
    StkTurn best;
    StkPlayerSet due;
    unsigned faces; /* bit N: stk_turn_face(N) fits */
    int64_t face_costs[STK_TURN_FACES];
    uint64_t reached;
    uint64_t fitting;
    int64_t cost_to[STK_TURN_STATES];
    int64_t cost_from[STK_TURN_STATES];
} StkTurnStep;

/* One way through a step. States are indices below STK_TURN_STATES. */
typedef struct {
    int from;
    int to;
    int face; /* negative: no block was laid in turn */
    int64_t cost;
} StkTurnEdge;

/* The last step must be of the kind STK_TURN_STAYS. */
void stk_turns_solve(unsigned rules, StkTurnStep *steps, int count);

/* The ways through solved `steps[index]` from `state` that belong to a game that fits. */
int stk_turns_fitting_edges(unsigned rules, const StkTurnStep *steps, int index, int state,
                            StkTurnEdge edges[STK_TURN_STATES]);

StkTurn stk_turn_of_state(int state);

/* STK_ONE stands for every face that leaves the turn alone. */
StkFace stk_turn_face(int index);

StkPlayerSet stk_players_seated(const StkSeating *seating);
int stk_players_count(StkPlayerSet players);

#endif

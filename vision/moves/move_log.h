/* The moves reported in one game, kept so that they can be revised or taken back. */
#ifndef STACKO_VISION_MOVES_MOVE_LOG_H
#define STACKO_VISION_MOVES_MOVE_LOG_H

#include "vision/moves/arm_history.h"
#include "vision/moves/emitter.h"

enum {
    STK_REMEMBERED_MOVES = 128
}; /* more than a tower has room for; older ones are final */

typedef struct {
    StkSeenMove seen;
    double time;
    StkArm arm;
    bool along;
    int block;        /* its index in the inventory */
    bool source_sure; /* of where it came from */
    bool place_sure;
    bool in_order; /* it did not turn up together with another */
} StkLoggedMove;

typedef struct {
    StkEmitter emitter;
    StkLoggedMove moves[STK_REMEMBERED_MOVES];
    int count;
    int next_id;
    StkArmHistory arms;
    double two_hands_time; /* of two hands that await their move, or negative */
} StkMoveLog;

void stk_move_log_begin(StkMoveLog *log, StkEmitter emitter, int next_id);

/* NULL if there is none. */
StkLoggedMove *stk_move_log_last(StkMoveLog *log);

/* Gives the move its id, its arm and any two hands seen, and reports it. */
void stk_move_log_add(StkMoveLog *log, StkLoggedMove move);

/* Reports a move that the caller has changed. */
void stk_move_log_revise(StkMoveLog *log, StkLoggedMove *move);

void stk_move_log_take_back(StkMoveLog *log, double time);

/* Two hands were on the tower from `time` on. */
void stk_move_log_two_hands(StkMoveLog *log, double time);

#endif

#include "vision/moves/move_log.h"

#include <math.h>
#include <string.h>

/* In seconds. */
static const struct {
    double still_laying; /* after a block came to rest */
    double carrying;     /* before that, for which the mover's arm is surely the one at the tower */
    double withdrawing;  /* after it, for which it may still be */
} LOG = {.still_laying = 0.3, .carrying = 4, .withdrawing = 1};

void stk_move_log_begin(StkMoveLog *log, StkEmitter emitter, int next_id)
{
    log->emitter = emitter;
    log->count = 0;
    log->next_id = next_id;
    log->two_hands_time = -1;
}

StkLoggedMove *stk_move_log_last(StkMoveLog *log)
{
    return log->count > 0 ? &log->moves[log->count - 1] : NULL;
}

static void report(const StkMoveLog *log, StkObservationKind kind, StkLoggedMove *move)
{
    move->seen.sure =
        move->seen.guess.sure && move->source_sure && move->place_sure && move->in_order;
    stk_emit(log->emitter, &(StkObservation){.kind = kind,
                                             .time = move->time,
                                             .move = move->seen,
                                             .arm = move->arm,
                                             .along = move->along});
}

void stk_move_log_add(StkMoveLog *log, StkLoggedMove move)
{
    if (log->count == STK_REMEMBERED_MOVES)
        memmove(log->moves, log->moves + 1, sizeof move * (size_t)--log->count);
    double before = log->count > 0 ? stk_move_log_last(log)->time : -INFINITY;
    if (move.in_order)
        move.arm =
            stk_arm_between(&log->arms, fmax(move.time - LOG.carrying, before + LOG.withdrawing),
                            move.time + LOG.still_laying);
    move.seen.id = log->next_id++;
    if (log->two_hands_time >= 0 && log->two_hands_time < move.time + LOG.still_laying) {
        move.seen.two_hands = true;
        move.seen.two_hands_time = log->two_hands_time;
        log->two_hands_time = -1;
    }
    log->moves[log->count++] = move;
    report(log, STK_SAW_MOVE, stk_move_log_last(log));
}

void stk_move_log_revise(StkMoveLog *log, StkLoggedMove *move)
{
    report(log, STK_SAW_MOVE_REVISED, move);
}

void stk_move_log_take_back(StkMoveLog *log, double time)
{
    StkSeenMove move = log->moves[--log->count].seen;
    stk_emit(log->emitter, &(StkObservation){.kind = STK_SAW_PUT_BACK, .time = time, .move = move});
}

void stk_move_log_two_hands(StkMoveLog *log, double time)
{
    StkLoggedMove *last = stk_move_log_last(log);
    bool while_laying = last && time < last->time - LOG.still_laying;
    if (while_laying ? last->seen.two_hands : log->two_hands_time >= 0)
        return;
    stk_emit_kind(log->emitter, STK_SAW_TWO_HANDS, time);
    if (while_laying) {
        last->seen.two_hands = true;
        last->seen.two_hands_time = time;
        stk_move_log_revise(log, last);
    } else {
        log->two_hands_time = time;
    }
}

/* Follows a game from straight above, where a move is a new stripe of colour across the top. */
#ifndef STACKO_VISION_MOVES_OVERHEAD_H
#define STACKO_VISION_MOVES_OVERHEAD_H

#include "vision/detect/overhead_grid.h"
#include "vision/moves/move_log.h"

typedef struct {
    StkPatch top;
    StkGrid known;
    StkGrid before_last_move;
    StkGrid seen;
    double cell_since[STK_SLOTS][STK_SLOTS]; /* when each cell of `seen` took its colour */
    bool rows;                               /* the way that the top layer runs */
    bool laid[STK_SLOTS];                    /* its stripes that were seen being laid */

    bool explained; /* `seen` is `known`, or follows from it by moves */
} StkOverhead;

void stk_overhead_begin(StkOverhead *overhead, const StkGrid *grid, StkPatch top, double time);

/* Moves the square to `top`, turned by whole quarters to keep its rows. */
void stk_overhead_follow(StkOverhead *overhead, StkPatch top);

/* Takes in the top as it looks now. Moves are reported only when it is `clear` of hands. */
void stk_overhead_update(StkOverhead *overhead, const StkGrid *grid, StkMoveLog *log, StkQuad where,
                         double time, bool clear);

/* A block of `colour` was carried to the top and nothing there changed. If it could have been laid
 * on three of its own colour, reports that it was, as unsure. */
void stk_overhead_presume_laid(const StkOverhead *overhead, StkMoveLog *log, StkColour colour,
                               StkQuad where, double time);

#endif

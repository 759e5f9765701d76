/* Connected shapes in a mask of the stage's size. OpenCV's routines would allocate on every call.
 */
#ifndef STACKO_VISION_TRACK_SHAPES_H
#define STACKO_VISION_TRACK_SHAPES_H

#include "vision/track/stage.h"

typedef struct {
    int16_t cells[STK_STAGE_CELLS];
    int count;
} StkShape;

/* Copies `mask`, which holds 0 and 1, with its holes and cracks of up to two cells filled. */
void stk_mask_close(const uint8_t *mask, uint8_t *closed);

/* Moves the shape that includes the cell `start` out of `mask` and into `shape`. */
void stk_mask_take_shape(uint8_t *mask, int start, StkShape *shape);

/* The index of the cell in one of the nine places around `cell`, or -1 beyond the stage's edge. */
static inline int stk_cell_around(int cell, int place)
{
    int x = cell % STK_STAGE_WIDTH + place % 3 - 1;
    int y = cell / STK_STAGE_WIDTH + place / 3 - 1;
    bool inside = x >= 0 && x < STK_STAGE_WIDTH && y >= 0 && y < STK_STAGE_HEIGHT;
    return inside ? y * STK_STAGE_WIDTH + x : -1;
}

#endif

/* A tower's top from straight above: a square of three by three cells, each of one colour. */
#ifndef STACKO_VISION_DETECT_OVERHEAD_GRID_H
#define STACKO_VISION_DETECT_OVERHEAD_GRID_H

#include "vision/image/sampler.h"

typedef struct {
    /* Both by row, then column. */
    StkColour colours[STK_SLOTS][STK_SLOTS]; /* unknown where a cell is not plain plastic */
    float margins[STK_SLOTS][STK_SLOTS];     /* 0 to 1: by how much that colour beats the next */
} StkGrid;

/* `light` holds the gains by which the light has changed since the game began. */
StkGrid stk_overhead_grid(const StkView *view, StkPatch top, StkRgb light);

/* The nearest of the five colours, with the margin by which it is; unknown if it is too pale. */
StkColour stk_plastic_colour(StkRgb colour, float *margin);

/* The colour of row or column `index`, if all of it has one. */
StkColour stk_grid_stripe(const StkGrid *grid, bool rows, int index);

/* Whether the cells are those of blocks laid across blocks. */
bool stk_grid_is_top(const StkGrid *grid);
bool stk_overhead_is_top(const StkView *view, StkPatch top);

#endif

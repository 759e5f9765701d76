/* A patch of a view, cut into cells that are numbered row by row. */
#ifndef STACKO_VISION_IMAGE_GRID_H
#define STACKO_VISION_IMAGE_GRID_H

#include "vision/image/vector.h"

typedef struct {
    StkPatch area;
    int columns;
    int rows;
} StkGrid;

/* Square cells of `cell` pixels around `centre`, whose columns run along the unit vector `down`. */
static inline StkGrid stk_grid_around(StkPoint centre, StkPoint down, float cell, int columns,
                                      int rows)
{
    return (StkGrid){{centre, stk_scale((StkPoint){down.y, -down.x}, cell * (float)columns / 2),
                      stk_scale(down, cell * (float)rows / 2)},
                     columns,
                     rows};
}

static inline int stk_grid_cells(const StkGrid *grid)
{
    return grid->columns * grid->rows;
}

static inline float stk_grid_cell_size(const StkGrid *grid)
{
    return 2 * stk_length(grid->area.across) / (float)grid->columns;
}

/* From the view's coordinates to columns and rows, whose middles lie on whole numbers; and back. */
static inline StkPoint stk_grid_locate(const StkGrid *grid, StkPoint point)
{
    StkPoint own = stk_patch_locate(grid->area, point);
    return (StkPoint){(own.x + 1) * (float)grid->columns / 2 - 0.5F,
                      (own.y + 1) * (float)grid->rows / 2 - 0.5F};
}

static inline StkPoint stk_grid_centre(const StkGrid *grid, int cell)
{
    int row = cell / grid->columns;
    return stk_patch_point(grid->area,
                           (float)(2 * (cell % grid->columns) + 1) / (float)grid->columns - 1,
                           (float)(2 * row + 1) / (float)grid->rows - 1);
}

/* The cell that holds `point`, or -1. */
static inline int stk_grid_cell(const StkGrid *grid, StkPoint point)
{
    if (!(stk_patch_reach(grid->area, point) < 0.999F))
        return -1;
    StkPoint at = stk_grid_locate(grid, point);
    return (int)(at.y + 0.5F) * grid->columns + (int)(at.x + 0.5F);
}

#endif

#include "vision/detect/overhead_grid.h"

#include "vision/classify/lighting.h"
#include "vision/image/statistics.h"

enum {
    CELL = 4
}; /* samples a side */

static const float LARGEST_TOP = 0.45F;      /* of the frame; a hand needs room under the camera */
static const float CELL_CORE = 0.5F;         /* the share of a cell that is clear of its edges */
static const float LEAST_SATURATION = 0.38F; /* plastic has more; skin and wood mostly less */
static const float MOST_HUE_SCATTER = 2.5F;  /* see stk_lighting_distance() */

StkColour stk_plastic_colour(StkRgb colour, float *margin)
{
    /* Wilds come in two more printings, far apart in hue. */
    static const StkRgb wilds[] = {{0.28F, 0.2F, 0.56F}, {0.66F, 0.11F, 0.6F}};
    const StkLighting usual = stk_lighting_default();
    *margin = 0;
    if (stk_weakest(colour) > (1 - LEAST_SATURATION) * stk_brightest(colour))
        return STK_COLOUR_UNKNOWN;
    float nearness[STK_COLOUR_COUNT];
    for (int i = 0; i < STK_COLOUR_COUNT; i++)
        nearness[i] =
            -stk_lighting_distance(&usual, STK_LEFT, colour, usual.palette.body[STK_LEFT][i]);
    for (int i = 0; i < 2; i++)
        nearness[STK_PURPLE] = stk_max(nearness[STK_PURPLE],
                                       -stk_lighting_distance(&usual, STK_LEFT, colour, wilds[i]));
    int nearest = stk_index_of_highest(nearness, STK_COLOUR_COUNT);
    float best = nearness[nearest];
    nearness[nearest] = -INFINITY;
    *margin = 1 - best / nearness[stk_index_of_highest(nearness, STK_COLOUR_COUNT)];
    return (StkColour)nearest;
}

static void classify(StkGrid *grid, int row, int column, const StkRgb *samples)
{
    const StkLighting usual = stk_lighting_default();
    StkRgb mean = {0};
    for (int i = 0; i < CELL * CELL; i++)
        mean = stk_rgb_mix(mean, samples[i], 1 / (float)(i + 1));
    float scatter = 0;
    for (int i = 0; i < CELL * CELL; i++)
        scatter += stk_lighting_distance(&usual, STK_LEFT, samples[i], mean) / (CELL * CELL);
    StkColour colour = stk_plastic_colour(mean, &grid->margins[row][column]);
    grid->colours[row][column] = scatter > MOST_HUE_SCATTER ? STK_COLOUR_UNKNOWN : colour;
}

StkGrid stk_overhead_grid(const StkView *view, StkPatch top, StkRgb light)
{
    StkGrid grid = {0};
    for (int row = 0; row < STK_SLOTS; row++) {
        for (int column = 0; column < STK_SLOTS; column++) {
            StkPatch cell = stk_patch_grown(top, CELL_CORE / STK_SLOTS);
            cell.centre = stk_patch_point(top, (float)(column - 1) * 2 / STK_SLOTS,
                                          (float)(row - 1) * 2 / STK_SLOTS);
            StkRgb samples[CELL * CELL];
            stk_sample(view, cell, CELL, CELL, samples);
            for (int i = 0; i < CELL * CELL; i++)
                samples[i] = stk_rgb_ratio(samples[i], light);
            classify(&grid, row, column, samples);
        }
    }
    return grid;
}

StkColour stk_grid_stripe(const StkGrid *grid, bool rows, int index)
{
    StkColour colour = rows ? grid->colours[index][0] : grid->colours[0][index];
    for (int i = 1; i < STK_SLOTS; i++)
        if ((rows ? grid->colours[index][i] : grid->colours[i][index]) != colour)
            return STK_COLOUR_UNKNOWN;
    return colour;
}

bool stk_grid_is_top(const StkGrid *grid)
{
    int stripes = 0;
    for (int i = 0; i < STK_SLOTS; i++) {
        for (int k = 0; k < STK_SLOTS; k++)
            if (grid->colours[i][k] == STK_COLOUR_UNKNOWN)
                return false;
        stripes += (stk_grid_stripe(grid, true, i) != STK_COLOUR_UNKNOWN) +
                   (stk_grid_stripe(grid, false, i) != STK_COLOUR_UNKNOWN);
    }
    return stripes > 0;
}

/* How many cells at the edge have their own colour beyond it too: a top's stripes end with it. */
static int count_running_on(const StkView *view, StkPatch top, const StkGrid *grid)
{
    int count = 0;
    for (int edge = 0; edge < 4; edge++) {
        int last = edge % 2 ? STK_SLOTS - 1 : 0;
        StkPatch beyond = top;
        float away = edge % 2 ? 1.1F : -1.1F;
        beyond.centre = stk_patch_point(top, edge < 2 ? away : 0, edge < 2 ? 0 : away);
        StkGrid outside = stk_overhead_grid(view, beyond, (StkRgb){1, 1, 1});
        for (int i = 0; i < STK_SLOTS; i++)
            count += edge < 2 ? outside.colours[i][last] == grid->colours[i][last]
                              : outside.colours[last][i] == grid->colours[last][i];
    }
    return count;
}

/* Any square thing of one colour would pass for a top, so the first sight needs two. */
bool stk_overhead_is_top(const StkView *view, StkPatch top)
{
    StkGrid grid = stk_overhead_grid(view, top, (StkRgb){1, 1, 1});
    bool varied = false;
    for (int i = 0; i < STK_SLOTS * STK_SLOTS; i++)
        varied |= grid.colours[i / STK_SLOTS][i % STK_SLOTS] != grid.colours[0][0];
    float shorter_side = stk_min((float)view->frame->width, (float)view->frame->height);
    return varied && stk_grid_is_top(&grid) && stk_patch_size(top) < LARGEST_TOP * shorter_side &&
           count_running_on(view, top, &grid) < 2 * STK_SLOTS - 1;
}

#include "vision/overhead_grid.h"

#include "vision/lighting.h"

enum {
    CELL = 4
}; /* samples a side */

static const float CELL_CORE = 0.5F;         /* the share of a cell that is clear of its edges */
static const float LEAST_SATURATION = 0.38F; /* plastic has more; skin and wood mostly less */
static const float MOST_HUE_SCATTER = 2.5F;  /* see stk_lighting_distance() */

static void classify(StkGrid *grid, int row, int column, const StkRgb *samples)
{
    const StkLighting usual = stk_lighting_default();
    StkRgb mean = {0};
    for (int i = 0; i < CELL * CELL; i++)
        mean = stk_rgb_mix(mean, samples[i], 1 / (float)(i + 1));
    float scatter = 0;
    for (int i = 0; i < CELL * CELL; i++)
        scatter += stk_lighting_distance(&usual, STK_LEFT, samples[i], mean) / (CELL * CELL);

    grid->colours[row][column] = STK_COLOUR_UNKNOWN;
    if (scatter > MOST_HUE_SCATTER ||
        stk_weakest(mean) > (1 - LEAST_SATURATION) * stk_brightest(mean))
        return;

    /* Wilds come in two printings, far apart in hue. */
    static const StkRgb indigo = {0.28F, 0.2F, 0.56F};
    static const StkRgb magenta = {0.66F, 0.11F, 0.6F};
    float nearest = INFINITY;
    float second = INFINITY;
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++) {
        float distance =
            stk_lighting_distance(&usual, STK_LEFT, mean, usual.palette.body[STK_LEFT][colour]);
        if (colour == STK_PURPLE)
            distance =
                stk_min(stk_min(distance, stk_lighting_distance(&usual, STK_LEFT, mean, indigo)),
                        stk_lighting_distance(&usual, STK_LEFT, mean, magenta));
        second = stk_min(second, stk_max(distance, nearest));
        if (distance < nearest) {
            nearest = distance;
            grid->colours[row][column] = (StkColour)colour;
        }
    }
    grid->margins[row][column] = 1 - nearest / second;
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

/* Any square thing of one colour would pass for a top, so the first sight needs two. */
bool stk_overhead_is_top(const StkView *view, StkPatch top)
{
    StkGrid grid = stk_overhead_grid(view, top, (StkRgb){1, 1, 1});
    bool varied = false;
    for (int i = 0; i < STK_SLOTS * STK_SLOTS; i++)
        varied |= grid.colours[i / STK_SLOTS][i % STK_SLOTS] != grid.colours[0][0];
    return varied && stk_grid_is_top(&grid);
}

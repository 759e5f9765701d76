#include "vision/track/steadying.h"

#include <string.h>

#include "vision/image/least_squares.h"

enum {
    WIDTH = STK_STAGE_WIDTH,
    HEIGHT = STK_STAGE_HEIGHT,
    CELLS = STK_STAGE_CELLS
};
enum {
    MOST_STEPS = 4,
    EVERY = 3,
    JERK = 3,
    JERK_EVERY = 7
};

static const float USEFUL_EDGE = 0.05F;
static const float OUTLIER = 0.04F;        /* an error that an arm is likelier to have made */
static const float LEAST_STEP = 0.04F;     /* cells; below this, the camera stands still */
static const float SMALL_STEP = 0.15F;     /* cells; one step of this size lands close enough */
static const float JERK_MISMATCH = 0.012F; /* a cell, on average; an arm alone makes less */
static const float RADIUS = 20;            /* cells, at which a turn counts like a shift */

static float error_at(const StkStage *stage, const StkRgb *cells, int index)
{
    return stk_grey(cells[index]) - stk_grey(stk_rgb_product(stage->backdrop[index], stage->gains));
}

static float mismatch(const StkStage *stage, const StkRgb *cells)
{
    float total = 0;
    for (int i = 0; i < CELLS; i += EVERY)
        if (stage->visible[i])
            total += stk_min(fabsf(error_at(stage, cells, i)), 2 * OUTLIER);
    return total;
}

/* The shift in x and y, the turn and the zoom that would undo the errors. */
static void estimate_step(const StkStage *stage, float step[4])
{
    StkLeastSquares problem = {.size = 4};
    const StkRgb *backdrop = stage->backdrop;
    float gain = stk_grey(stage->gains) / 2;
    for (int i = WIDTH + 1; i < CELLS - WIDTH - 1; i += EVERY) {
        if (stage->edges[i] < USEFUL_EDGE || !stage->visible[i - WIDTH - 1] ||
            !stage->visible[i + WIDTH + 1] || (i + 1) % WIDTH < 2)
            continue;
        StkPoint slope = {(stk_grey(backdrop[i + 1]) - stk_grey(backdrop[i - 1])) * gain,
                          (stk_grey(backdrop[i + WIDTH]) - stk_grey(backdrop[i - WIDTH])) * gain};
        int row = i / WIDTH;
        StkPoint at = {((float)(i % WIDTH) - WIDTH / 2.0F) / RADIUS,
                       ((float)row - HEIGHT / 2.0F) / RADIUS};
        float error = error_at(stage, stage->now, i);
        float tolerance = OUTLIER / 2 + stk_length(slope) / 2;
        stk_least_squares_add(&problem,
                              (float[]){slope.x, slope.y, stk_cross(at, slope), stk_dot(at, slope)},
                              -error, 1 / stk_square(1 + stk_square(error / tolerance)));
    }
    for (int k = 0; k < 4; k++)
        stk_least_squares_expect(&problem, k, 0, 10);
    stk_least_squares_solve(&problem, step);
}

/* Gradients lead only as far as a cell; a jerk is found by trying whole cells. */
static void search_step(const StkStage *stage, float step[4])
{
    float best = INFINITY;
    for (int dy = -JERK; dy <= JERK; dy++) {
        for (int dx = -JERK; dx <= JERK; dx++) {
            float total = 0;
            for (int i = JERK * (WIDTH + 1); i < CELLS - JERK * (WIDTH + 1); i += JERK_EVERY) {
                float error =
                    stage->now[i + dy * WIDTH + dx].g - stage->backdrop[i].g * stage->gains.g;
                total += stage->visible[i] ? stk_min(fabsf(error), 2 * OUTLIER) : 0;
            }
            if (total < best) {
                best = total;
                step[0] = (float)dx;
                step[1] = (float)dy;
            }
        }
    }
}

static StkPatch stepped_pose(const StkStage *stage, StkPatch pose, const float step[4])
{
    StkPoint centre = stage->area.centre;
    StkPatch change = {.across = {1 + step[3] / RADIUS, step[2] / RADIUS},
                       .down = {-step[2] / RADIUS, 1 + step[3] / RADIUS}};
    StkPoint shift = stk_scale((StkPoint){step[0], step[1]}, stk_stage_cell_size(stage));
    change.centre =
        stk_subtract(stk_add(centre, shift), stk_patch_point(change, centre.x, centre.y));
    return stk_patch_within(pose, change);
}

bool stk_steady(StkStage *stage, StkView *view)
{
    bool moved = false;
    for (int attempt = 0; attempt < MOST_STEPS; attempt++) {
        float step[4] = {0};
        if (attempt == 0 && mismatch(stage, stage->now) > JERK_MISMATCH * CELLS / EVERY)
            search_step(stage, step);
        if (step[0] == 0 && step[1] == 0)
            estimate_step(stage, step);
        float size = hypotf(hypotf(step[0], step[1]), hypotf(step[2], step[3]));
        if (size < LEAST_STEP)
            break;
        /* An arm or a fall can pull the estimate too, so a step has to prove itself. */
        StkView trial = {view->frame, stepped_pose(stage, view->pose, step)};
        StkRgb cells[CELLS];
        stk_sample(&trial, stage->area, WIDTH, HEIGHT, cells);
        if (mismatch(stage, cells) > 0.98F * mismatch(stage, stage->now))
            break;
        memcpy(stage->now, cells, sizeof cells);
        *view = trial;
        moved = true;
        if (size < SMALL_STEP)
            break;
    }
    return moved;
}

#include "vision/track/stage.h"

#include <string.h>

#include "vision/image/statistics.h"
#include "vision/track/steadying.h"

enum {
    WIDTH = STK_STAGE_WIDTH,
    HEIGHT = STK_STAGE_HEIGHT,
    CELLS = STK_STAGE_CELLS
};
enum {
    EDGES_EVERY = 8
}; /* updates; the backdrop changes slowly */

/* Differences are in shares of the full range. Sensor noise stays below these after averaging. */
static const float MOTION = 0.05F;
static const float TINT = 0.04F;

/* A shadow keeps the tint and leaves at least this share of the light. */
static const float DEEPEST_SHADOW = 0.5F;
static const float BRIGHTEST_LIFT = 1.3F;

/* The share of a cell by which steadying may miss, while the camera sways and once it has stopped.
 */
static const float SWAYING_ALLOWANCE = 0.3F;
static const float STEADY_ALLOWANCE = 0.1F;
static const float SWAYING_SECONDS = 2;

static const float MOST_DRIFT = 0.15F; /* of the gains; automatic exposure after a fall is less */

static const float LEAST_SETTLING = 0.3F; /* seconds */
static const float FOLLOWING_RATE = 0.3F; /* a second, at which the backdrop follows the light */

StkPoint stk_stage_locate(const StkStage *stage, StkPoint point)
{
    StkPoint own = stk_patch_locate(stage->area, point);
    return (StkPoint){(own.x + 1) * WIDTH / 2 - 0.5F, (own.y + 1) * HEIGHT / 2 - 0.5F};
}

int stk_stage_cell(const StkStage *stage, StkPoint point)
{
    if (!(stk_patch_reach(stage->area, point) < 0.999F))
        return -1;
    StkPoint at = stk_stage_locate(stage, point);
    return (int)(at.y + 0.5F) * WIDTH + (int)(at.x + 0.5F);
}

float stk_stage_cell_size(const StkStage *stage)
{
    return 2 * stk_length(stage->area.across) / WIDTH;
}

static void mark_visible(StkStage *stage, const StkView *view)
{
    StkPatch area = stk_patch_within(view->pose, stage->area);
    StkBox box = stk_frame_box(view->frame);
    float rim = stk_stage_cell_size(stage) / 2;
    box = (StkBox){box.left + rim, box.top + rim, box.right - rim, box.bottom - rim};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            StkPoint at = stk_patch_point(area, (float)(2 * x + 1) / WIDTH - 1,
                                          (float)(2 * y + 1) / HEIGHT - 1);
            int cell = y * WIDTH + x;
            bool visible =
                at.x > box.left && at.x < box.right && at.y > box.top && at.y < box.bottom;
            if (!visible || !stage->visible[cell])
                stage->backdrop[cell] =
                    stk_rgb_ratio(stage->now[cell], stage->gains); /* nothing is known of it */
            stage->visible[cell] = visible;
        }
    }
}

static void measure_edges(StkStage *stage)
{
    const StkRgb *cells = stage->backdrop;
    for (int i = WIDTH; i < CELLS - WIDTH; i++)
        stage->edges[i] = stk_max(stk_max(stk_rgb_difference(cells[i], cells[i - 1]),
                                          stk_rgb_difference(cells[i], cells[i + 1])),
                                  stk_max(stk_rgb_difference(cells[i], cells[i - WIDTH]),
                                          stk_rgb_difference(cells[i], cells[i + WIDTH])));
}

void stk_stage_begin(StkStage *stage, const StkView *view, StkPoint centre, float cell)
{
    memset(stage, 0, sizeof *stage);
    stage->area = (StkPatch){centre, {cell * WIDTH / 2, 0}, {0, cell * HEIGHT / 2}};
    stage->gains = stage->trusted_gains = (StkRgb){1, 1, 1};
    stk_sample(view, stage->area, WIDTH, HEIGHT, stage->now);
    memcpy(stage->backdrop, stage->now, sizeof stage->now);
    mark_visible(stage, view);
    measure_edges(stage);
}

static StkRgb measure_gains(const StkStage *stage)
{
    enum {
        EVERY = 29
    }; /* shares no factor with the width, so it covers every column */
    const float dark = 0.03F;
    float ratios[3][CELLS / EVERY + 1];
    int count = 0;
    for (int i = 0; i < CELLS; i += EVERY) {
        if (!stage->visible[i])
            continue;
        ratios[0][count] = (stage->now[i].r + dark) / (stage->backdrop[i].r + dark);
        ratios[1][count] = (stage->now[i].g + dark) / (stage->backdrop[i].g + dark);
        ratios[2][count++] = (stage->now[i].b + dark) / (stage->backdrop[i].b + dark);
    }
    if (count == 0)
        return stage->gains;
    return (StkRgb){stk_median(ratios[0], count), stk_median(ratios[1], count),
                    stk_median(ratios[2], count)};
}

static void compare(StkStage *restrict stage, StkRgb flicker)
{
    float miss = stage->steady_for < SWAYING_SECONDS ? SWAYING_ALLOWANCE : STEADY_ALLOWANCE;
    const StkRgb gains = stage->gains;
    for (int i = 0; i < CELLS; i++) {
        StkRgb now = stage->now[i];
        StkRgb expected = stk_rgb_product(stage->backdrop[i], gains);
        float allowance = miss * stage->edges[i];
        float ratio = (stk_grey(now) + 0.02F) / (stk_grey(expected) + 0.02F);
        ratio = stk_clamp(ratio, DEEPEST_SHADOW, BRIGHTEST_LIFT);
        StkRgb shaded = stk_rgb_product(expected, (StkRgb){ratio, ratio, ratio});
        float change = stk_rgb_difference(now, stk_rgb_product(stage->before[i], flicker));
        stage->foreign[i] =
            (stk_rgb_difference(now, shaded) > TINT + allowance) & stage->visible[i];
        stage->moving[i] = (change > MOTION + allowance / 2) & stage->visible[i];
    }
}

static void settle(StkStage *restrict stage, float elapsed, bool hold)
{
    const StkRgb gains = stage->gains;
    float following = hold ? 0 : stk_min(FOLLOWING_RATE * elapsed, 1);
    float settled = hold ? 0 : 1;
    for (int i = 0; i < CELLS; i++) {
        float still_for = stage->moving[i] ? 0 : stage->still_for[i] + elapsed;
        float share = still_for > LEAST_SETTLING + (float)stage->patience[i] ? settled : 0;
        share = stage->foreign[i] | stage->moving[i] ? share : following;
        stage->still_for[i] = still_for;
        stage->backdrop[i] =
            stk_rgb_mix(stage->backdrop[i], stk_rgb_ratio(stage->now[i], gains), share);
    }
}

void stk_stage_update(StkStage *stage, StkView *view, float elapsed, bool hold)
{
    StkRgb old_gains = stage->gains;
    if (!hold)
        stage->trusted_gains = old_gains;
    memcpy(stage->before, stage->now, sizeof stage->now);
    stk_sample(view, stage->area, WIDTH, HEIGHT, stage->now);
    stage->gains = measure_gains(stage);
    stage->shaken = stk_steady(stage, view);
    stage->steady_for = stage->shaken ? 0 : stage->steady_for + elapsed;
    if (stage->shaken)
        mark_visible(stage, view);
    compare(stage, stk_rgb_ratio(stage->gains, old_gains));
    settle(stage, elapsed, hold);
    if (++stage->updates % EDGES_EVERY == 0)
        measure_edges(stage);
}

bool stk_stage_is_familiar(const StkStage *stage)
{
    int visible = 0;
    int foreign = 0;
    float detail = 0;
    float old_detail = 0;
    for (int i = 1; i < CELLS; i++) {
        visible += stage->visible[i];
        foreign += stage->foreign[i];
        if (stage->visible[i] && !stage->foreign[i] && !stage->foreign[i - 1]) {
            detail += stk_rgb_difference(stage->now[i], stage->now[i - 1]);
            old_detail += stk_rgb_difference(stage->backdrop[i], stage->backdrop[i - 1]);
        }
    }
    /* Something large and plain in front of the camera passes for a change of light. */
    float drift =
        stk_rgb_difference(stk_rgb_ratio(stage->gains, stage->trusted_gains), (StkRgb){1, 1, 1});
    float gain = stk_grey(stage->gains);
    return 5 * foreign < 2 * visible && drift < MOST_DRIFT && detail > 0.5F * gain * old_detail;
}

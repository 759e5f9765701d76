#include "vision/arms.h"

#include <string.h>

#include "vision/opencv_c.h"
#include "vision/shapes.h"

enum {
    WIDTH = STK_STAGE_WIDTH,
    HEIGHT = STK_STAGE_HEIGHT,
    CELLS = STK_STAGE_CELLS
};
enum {
    LEAST_STIR = 4
}; /* cells; fewer are noise */

/* All in block widths, of about 27 mm. */
static const float MARGIN = 0.3F; /* blocks stick out of the silhouette by this much */
static const float CONTACT = 0.9F;
static const float NEAR = 1.5F;
static const float WRIST = 2.5F;
static const float ARM_REACH = 4.2F; /* a hand and its block alone reach no further */
static const float FINGERTIP_AREA = 0.8F;
static const float FOREARM_AREA = 2;
static const float HAND_AREA = 3.5F;

/* A shape whose outline is this much plainer in the backdrop is the place that something left. */
static const float GHOST_CONTRAST = 1.5F;

typedef struct {
    float area;
    float reach;
    int contacts;
    float side; /* positive if they lie on the right */
    bool from_edge;
    bool at_top;
    bool is_ghost;
} Outline;

static void fill_hull(const StkStage *stage, StkQuad first, StkQuad second, uint8_t *mask,
                      uint32_t colour)
{
    StkPoint points[8];
    for (int i = 0; i < 4; i++) {
        points[i] = stk_stage_locate(stage, first.corners[i]);
        points[4 + i] = stk_stage_locate(stage, second.corners[i]);
    }
    stk_cv_fill_hull((StkCvImage){mask, WIDTH, HEIGHT, 1}, points, 8, colour);
}

static void measure_distances(StkArms *arms, const StkStage *stage, StkQuad top, StkQuad bottom)
{
    memset(arms->foreign, 1, CELLS);
    fill_hull(stage, top, bottom, arms->foreign, 0);
    stk_cv_distances((StkCvImage){arms->foreign, WIDTH, HEIGHT, 1}, arms->distances);
    for (int i = 0; i < CELLS; i++)
        arms->distances[i] /= arms->cells_per_width;
}

void stk_arms_outline(StkArms *arms, const StkStage *stage, const StkQuad hull[3], float width)
{
    arms->cells_per_width = width / stk_stage_cell_size(stage);
    StkPoint middle = stk_add(stk_add(hull[0].corners[0], hull[0].corners[2]),
                              stk_add(hull[2].corners[0], hull[2].corners[2]));
    arms->middle = stk_stage_locate(stage, stk_scale(middle, 0.25F)).x;
    measure_distances(arms, stage, hull[0], hull[1]);
    for (int i = 0; i < CELLS; i++)
        arms->upper[i] = arms->distances[i] < CONTACT;
    measure_distances(arms, stage, hull[0], hull[2]);
}

static float area_of(const StkArms *arms, const StkShape *shape)
{
    return (float)shape->count / stk_square(arms->cells_per_width);
}

static Outline outline_of(const StkArms *arms, const StkStage *stage, const StkShape *shape)
{
    Outline outline = {.area = area_of(arms, shape)};
    float edge_now = 0;
    float edge_before = 0;
    for (const int16_t *cell = shape->cells; cell < shape->cells + shape->count; cell++) {
        outline.reach = stk_max(outline.reach, arms->distances[*cell]);
        outline.at_top |= arms->upper[*cell];
        if (arms->distances[*cell] < CONTACT) {
            outline.contacts++;
            outline.side += (float)(*cell % WIDTH) - arms->middle;
        }
        for (int place = 1; place < 9; place += 2) {
            int other = stk_cell_around(*cell, place);
            if (other < 0 || !stage->visible[other]) {
                outline.from_edge = true;
            } else if (!arms->foreign[other] && arms->distances[other] > MARGIN) {
                edge_now += stk_rgb_difference(stage->now[*cell], stage->now[other]);
                edge_before += stk_rgb_difference(stage->backdrop[*cell], stage->backdrop[other]);
            }
        }
    }
    outline.is_ghost = edge_before * stk_grey(stage->gains) > GHOST_CONTRAST * edge_now;
    return outline;
}

/* Two hands may touch each other at the tower, but their forearms part further out. */
static int count_forearms(const StkArms *arms, const StkShape *shape)
{
    uint8_t outer[CELLS] = {0};
    for (int i = 0; i < shape->count; i++)
        outer[shape->cells[i]] = arms->distances[shape->cells[i]] > WRIST;
    int forearms = 0;
    for (int i = 0; i < shape->count; i++) {
        if (!outer[shape->cells[i]])
            continue;
        StkShape limb;
        stk_mask_take_shape(outer, shape->cells[i], &limb);
        float reach = 0;
        for (int k = 0; k < limb.count; k++)
            reach = stk_max(reach, arms->distances[limb.cells[k]]);
        forearms += reach > ARM_REACH && area_of(arms, &limb) > FOREARM_AREA;
    }
    return forearms;
}

/* `loose_hands` counts, for each side of the tower, hands whose arms could not be made out, and
 * `forearms` the arms that could. */
typedef struct {
    int forearms[STK_SIDE_COUNT];
    int loose_hands[STK_SIDE_COUNT];
} Tally;

static void add_shape(StkActivity *activity, Tally *tally, const StkArms *arms, StkStage *stage,
                      const StkShape *shape)
{
    Outline outline = outline_of(arms, stage, shape);
    bool is_arm = outline.area > HAND_AREA && (outline.from_edge || outline.reach > ARM_REACH);
    if (outline.is_ghost || (is_arm && outline.contacts > 0))
        for (int i = 0; i < shape->count; i++)
            stage->patience[shape->cells[i]] = outline.is_ghost ? STK_SETTLE_SOON : STK_SETTLE_LATE;
    activity->top_reached |= is_arm && outline.at_top;
    if (outline.is_ghost)
        return;
    activity->litter += outline.from_edge ? 0 : outline.area;
    if (outline.contacts == 0)
        return;
    activity->touched = true;
    int forearms = count_forearms(arms, shape);
    tally->forearms[outline.side > 0] += forearms;
    tally->loose_hands[outline.side > 0] +=
        !forearms && outline.area > HAND_AREA && outline.reach > 2;
}

/* A loose hand across the tower from an arm may be that arm's own, reaching round behind. */
static int count_hands(const Tally *tally)
{
    int hands = 0;
    for (int side = 0; side < STK_SIDE_COUNT; side++)
        hands +=
            tally->forearms[side] + (tally->forearms[side] > 0 && tally->loose_hands[side] > 0);
    return hands;
}

static void measure_tower(StkActivity *activity, const StkArms *arms, const StkStage *stage)
{
    int inside = 1;
    int moving = 0;
    int upper = 1;
    int novel = 0;
    int stirring = 0;
    for (int i = 0; i < CELLS; i++) {
        int in_tower = arms->distances[i] == 0;
        inside += in_tower;
        moving += in_tower & stage->moving[i];
        upper += in_tower & arms->upper[i];
        novel += in_tower & arms->upper[i] & stage->foreign[i];
        stirring += (arms->distances[i] < NEAR) & stage->moving[i];
    }
    activity->motion = (float)moving / (float)inside;
    activity->novelty = (float)novel / (float)upper;
    activity->stirring = stirring >= LEAST_STIR;
}

StkActivity stk_arms_measure(StkArms *arms, StkStage *stage)
{
    StkActivity activity = {0};
    measure_tower(&activity, arms, stage);
    uint8_t left[CELLS];
    stk_mask_close(stage->foreign, left);
    for (int i = 0; i < CELLS; i++)
        arms->foreign[i] = left[i] &= (arms->distances[i] > MARGIN) & stage->visible[i];
    memset(stage->patience, STK_SETTLE_USUALLY, CELLS);

    Tally tally = {0};
    for (uint8_t *start = left; (start = memchr(start, 1, (size_t)(left + CELLS - start)));) {
        StkShape shape;
        stk_mask_take_shape(left, (int)(start - left), &shape);
        if (area_of(arms, &shape) > FINGERTIP_AREA)
            add_shape(&activity, &tally, arms, stage, &shape);
    }
    activity.hands = count_hands(&tally);
    return activity;
}

#include "vision/track/arms.h"

#include <string.h>

#include "vision/image/opencv_c.h"
#include "vision/track/shapes.h"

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
static const float LOOSE_HAND_REACH = 2;
static const float WRIST = 2.5F;
static const float ARM_REACH = 4.2F; /* a hand and its block alone reach no further */
static const float SLEEVE = 5.5F;
static const float FINGERTIP_AREA = 0.8F;
static const float FOREARM_AREA = 2;
static const float HAND_AREA = 3.5F;

/* A shape whose outline is this much plainer in the backdrop is the place that something left. */
static const float GHOST_CONTRAST = 1.5F;

static const float CUFF_CONTRAST =
    0.17F; /* of full scale; more than shading gives along one sleeve */

typedef struct {
    float area;
    float reach;
    int contacts;
    StkPoint contact; /* their middle, in cells */
    StkRgb contact_colour;
    bool from_edge;
    bool at_top;
    bool is_ghost;
    bool ends_in_hand; /* at the tower it is of another colour than further out */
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

    StkRgb further_out = {0};
    float further_cells = 0;
    float edge_now = 0;
    float edge_before = 0;
    for (const int16_t *cell = shape->cells; cell < shape->cells + shape->count; cell++) {
        outline.reach = stk_max(outline.reach, arms->distances[*cell]);
        outline.at_top |= arms->upper[*cell];
        if (arms->distances[*cell] < CONTACT) {
            float share = 1 / (float)++outline.contacts;
            int row = *cell / WIDTH;
            StkPoint at = {(float)(*cell % WIDTH), (float)row};
            outline.contact =
                stk_add(outline.contact, stk_scale(stk_subtract(at, outline.contact), share));
            outline.contact_colour = stk_rgb_mix(outline.contact_colour, stage->now[*cell], share);
        } else if (fabsf(arms->distances[*cell] - SLEEVE) < 1) {
            further_out = stk_rgb_mix(further_out, stage->now[*cell], 1 / ++further_cells);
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
    outline.ends_in_hand = further_cells > 0 &&
                           stk_rgb_difference(outline.contact_colour, further_out) > CUFF_CONTRAST;
    return outline;
}

/* Two hands may touch each other at the tower, but their forearms part further out. What leaves a
 * shape on both sides of the tower is one arm, passing over it. */
static int count_forearms(const StkArms *arms, const StkStage *stage, const StkShape *shape)
{
    uint8_t outer[CELLS] = {0};
    for (int i = 0; i < shape->count; i++)
        outer[shape->cells[i]] =
            arms->distances[shape->cells[i]] > WRIST && stage->foreign[shape->cells[i]];
    int forearms[STK_SIDE_COUNT] = {0};
    for (int i = 0; i < shape->count; i++) {
        if (!outer[shape->cells[i]])
            continue;
        StkShape limb;
        stk_mask_take_shape(outer, shape->cells[i], &limb);
        float reach = 0;
        float nearest = INFINITY;
        for (int k = 0; k < limb.count; k++) {
            reach = stk_max(reach, arms->distances[limb.cells[k]]);
            nearest = stk_min(nearest, arms->distances[limb.cells[k]]);
        }
        forearms[(float)(limb.cells[limb.count / 2] % WIDTH) > arms->middle] +=
            nearest < WRIST + MARGIN * 2 && reach > ARM_REACH &&
            area_of(arms, &limb) > FOREARM_AREA;
    }
    return forearms[STK_LEFT] > forearms[STK_RIGHT] ? forearms[STK_LEFT] : forearms[STK_RIGHT];
}

/* What touches one side of the tower. */
typedef struct {
    int forearms;
    int loose_hands; /* whose arms could not be made out */
    Outline arm;     /* the last that had a forearm */
} Tally;

static void add_shape(StkActivity *activity, Tally sides[STK_SIDE_COUNT], const StkArms *arms,
                      StkStage *stage, const StkShape *shape)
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
    int forearms = stk_clamp_int(count_forearms(arms, stage, shape), outline.reach > SLEEVE, 2);
    Tally *tally = &sides[outline.contact.x > arms->middle];
    tally->forearms += forearms;
    if (forearms > 0)
        tally->arm = outline;
    else
        tally->loose_hands += outline.area > HAND_AREA && outline.reach > LOOSE_HAND_REACH;
}

/* One arm may go round behind the tower and show on both sides. So what lies across from an arm
 * counts only if that arm ends in a hand, or is plainly not the same sleeve. */
static int count_hands(const StkArms *arms, const Tally sides[STK_SIDE_COUNT])
{
    int hands = 0;
    for (int side = 0; side < STK_SIDE_COUNT; side++) {
        const Tally *tally = &sides[side];
        bool is_second = tally->forearms > 0 || sides[1 - side].arm.ends_in_hand;
        hands += tally->forearms + (tally->loose_hands > 0 && is_second);
    }
    const Outline *left = &sides[STK_LEFT].arm;
    const Outline *right = &sides[STK_RIGHT].arm;
    bool one_sleeve =
        left->contacts && right->contacts && !(left->ends_in_hand && right->ends_in_hand) &&
        fabsf(left->contact.y - right->contact.y) < NEAR * arms->cells_per_width &&
        stk_rgb_difference(left->contact_colour, right->contact_colour) < CUFF_CONTRAST;
    return hands - one_sleeve;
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

    Tally sides[STK_SIDE_COUNT] = {0};
    for (uint8_t *start = left; (start = memchr(start, 1, (size_t)(left + CELLS - start)));) {
        StkShape shape;
        stk_mask_take_shape(left, (int)(start - left), &shape);
        if (area_of(arms, &shape) > FINGERTIP_AREA)
            add_shape(&activity, sides, arms, stage, &shape);
    }
    activity.hands = count_hands(arms, sides);
    return activity;
}

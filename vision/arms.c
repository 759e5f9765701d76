#include "vision/arms.h"

#include <string.h>

#include "vision/opencv_c.h"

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
static const float ARM_REACH = 4.5F; /* a hand and its block alone reach no further */
static const float FINGERTIP_AREA = 0.8F;
static const float HAND_AREA = 5;
static const float WIDEST_GRIP = 6.5F; /* a body behind the tower meets more of its outline */

typedef struct {
    int cells;
    int contacts;
    int first_contact_row;
    int last_contact_row;
    float reach;
    bool from_edge;
    bool at_top;
} Shape;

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
    memset(arms->labels, 1, CELLS);
    fill_hull(stage, top, bottom, arms->labels, 0);
    stk_cv_distances((StkCvImage){arms->labels, WIDTH, HEIGHT, 1}, arms->distances);
    for (int i = 0; i < CELLS; i++)
        arms->distances[i] /= arms->cells_per_width;
}

void stk_arms_outline(StkArms *arms, const StkStage *stage, const StkQuad hull[3], float width)
{
    arms->cells_per_width = width / stk_stage_cell_size(stage);
    measure_distances(arms, stage, hull[0], hull[1]);
    for (int i = 0; i < CELLS; i++)
        arms->upper[i] = arms->distances[i] < CONTACT;
    measure_distances(arms, stage, hull[0], hull[2]);
}

static bool is_unclaimed(const StkArms *arms, const StkStage *stage, int cell)
{
    return stage->foreign[cell] && !arms->labels[cell] && arms->distances[cell] > MARGIN;
}

static void add_cell(Shape *shape, const StkArms *arms, int cell)
{
    shape->reach = stk_max(shape->reach, arms->distances[cell]);
    shape->at_top |= arms->upper[cell];
    if (arms->distances[cell] < CONTACT) {
        shape->contacts++;
        shape->first_contact_row = stk_clamp_int(cell / WIDTH, 0, shape->first_contact_row);
        shape->last_contact_row = stk_clamp_int(cell / WIDTH, shape->last_contact_row, HEIGHT);
    }
}

/* A flood fill of our own, because OpenCV's allocates on every call. */
static Shape trace_shape(StkArms *arms, const StkStage *stage, int start, uint8_t label)
{
    Shape shape = {.cells = 1, .first_contact_row = HEIGHT};
    arms->queue[0] = (int16_t)start;
    arms->labels[start] = label;
    for (int next = 0; next < shape.cells; next++) {
        int cell = arms->queue[next];
        add_cell(&shape, arms, cell);
        for (int around = 0; around < 9; around++) {
            int x = cell % WIDTH + around % 3 - 1;
            int y = cell / WIDTH + around / 3 - 1;
            int other = y * WIDTH + x;
            if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT || !stage->visible[other]) {
                shape.from_edge = true;
            } else if (is_unclaimed(arms, stage, other)) {
                arms->labels[other] = label;
                arms->queue[shape.cells++] = (int16_t)other;
            }
        }
    }
    return shape;
}

static void add_shape(StkActivity *activity, const StkArms *arms, const Shape *shape)
{
    float area = (float)shape->cells / stk_square(arms->cells_per_width);
    float grip =
        (float)(shape->last_contact_row - shape->first_contact_row) / arms->cells_per_width;
    bool touches = shape->contacts > 0 && area > FINGERTIP_AREA;
    bool is_arm = area > HAND_AREA && (shape->from_edge || shape->reach > ARM_REACH);
    activity->touched |= touches;
    activity->top_reached |= is_arm && shape->at_top;
    activity->hands += is_arm && touches && grip < WIDEST_GRIP;
    if (!shape->from_edge && area > FINGERTIP_AREA)
        activity->litter += area;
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

StkActivity stk_arms_measure(StkArms *arms, const StkStage *stage)
{
    StkActivity activity = {0};
    measure_tower(&activity, arms, stage);
    memset(arms->labels, 0, CELLS);
    int shapes = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!is_unclaimed(arms, stage, cell))
            continue;
        Shape shape = trace_shape(arms, stage, cell, (uint8_t)(1 + shapes++ % UINT8_MAX));
        add_shape(&activity, arms, &shape);
    }
    return activity;
}

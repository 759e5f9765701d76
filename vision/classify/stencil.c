#include "vision/classify/stencil.h"

#include "vision/image/statistics.h"

/* A usual distortion costs as much as leaving this share of the picture unexplained. */
static const float DISTORTION_COST = 0.004F;
static const float LEAST_FOCUS = 0.15F; /* so that a mark where no glyph has one still counts */

/* Usual amounts. The search over whole pixels leaves up to half of one. */
static const float SHIFT = 0.5F;    /* of a glyph's pixel */
static const float STRETCH = 0.07F; /* a share */
static const float SHEAR = 0.06F;   /* a slope */
static const float SHADE = 0.02F;   /* of the contrast, for each pixel */
static const float FATTENING = 0.6F;
static const float BLUR = 0.6F; /* of the way to the smeared glyph */

static StkPoint position(int index)
{
    int row = index / STK_GLYPH_WIDTH;
    return (StkPoint){(float)(index % STK_GLYPH_WIDTH) - (STK_GLYPH_WIDTH - 1) / 2.0F,
                      (float)row - (STK_GLYPH_HEIGHT - 1) / 2.0F};
}

static void soften(StkPlate *plate, int steps)
{
    stk_plate_smear(plate, 1, 0, steps);
    stk_plate_smear(plate, 0, 1, steps);
}

/* What all glyphs share, such as a frame, says nothing about the face. */
static void find_focus(const StkPrint *print, StkPlate *focus)
{
    StkPlate sum = {0};
    StkPlate squares = {0};
    int count = 0;
    for (int face = 0; face < STK_FACE_COUNT; face++) {
        StkPlate glyph;
        stk_plate_from_glyph(&print->glyphs[face], &glyph);
        for (int way = 0; way < 2 && print->taught[face]; way++, count++) {
            stk_plate_turn_over(&glyph);
            stk_plate_add(&sum, &glyph, 1);
            for (int i = 0; i < STK_PLATE_SIZE; i++)
                squares.at[i] += stk_square(glyph.at[i]);
        }
    }
    stk_plate_multiply(&sum, &sum);
    stk_plate_add(&squares, &sum, -1 / stk_max((float)count, 1));
    soften(&squares, 2);
    float most = squares.at[stk_index_of_highest(squares.at, STK_PLATE_SIZE)] + 1e-6F;
    stk_plate_window(focus);
    for (int i = 0; i < STK_PLATE_SIZE; i++)
        focus->at[i] *= sqrtf(stk_clamp(2 * squares.at[i] / most, stk_square(LEAST_FOCUS), 1));
}

static void take_out(StkPlate *plate, const StkPlate *units, int count)
{
    for (int i = 0; i < count; i++)
        stk_plate_add(plate, &units[i], -stk_plate_dot(plate, &units[i]));
}

static void flatten(const StkStencils *stencils, StkPlate *plate)
{
    stk_plate_multiply(plate, &stencils->focus);
    take_out(plate, stencils->backdrops, STK_BACKDROPS);
}

void stk_stencils_level(const StkStencils *stencils, StkPlate *plate)
{
    flatten(stencils, plate);
    stk_plate_normalise(plate);
}

static void make_backdrops(StkStencils *stencils)
{
    for (int k = 0; k < STK_BACKDROPS; k++) {
        StkPlate *backdrop = &stencils->backdrops[k];
        for (int i = 0; i < STK_PLATE_SIZE; i++)
            backdrop->at[i] = stencils->focus.at[i] * (float[]){1, position(i).x, position(i).y}[k];
        take_out(backdrop, stencils->backdrops, k);
        stk_plate_normalise(backdrop);
    }
}

/* The glyph, and then what each usual distortion adds to it. */
static void draw_modes(const StkPlate *glyph, StkPlate modes[STK_STENCIL_MODES])
{
    StkPlate soft = *glyph;
    soften(&soft, 1);
    StkPlate smeared[5] = {*glyph, *glyph, *glyph, *glyph, *glyph};
    stk_plate_smear(&smeared[0], 1, 0, 3);
    stk_plate_smear(&smeared[1], 0, 1, 3);
    stk_plate_smear(&smeared[2], 1, 1, 2);
    stk_plate_smear(&smeared[3], 1, -1, 2);
    soften(&smeared[4], 3);
    for (int i = STK_GLYPH_WIDTH; i < STK_PLATE_SIZE - STK_GLYPH_WIDTH; i++) {
        StkPoint at = position(i);
        StkPoint slope = {(soft.at[i + 1] - soft.at[i - 1]) / 2,
                          (soft.at[i + STK_GLYPH_WIDTH] - soft.at[i - STK_GLYPH_WIDTH]) / 2};
        float ink = glyph->at[i];
        const float values[STK_STENCIL_MODES] = {
            ink,
            SHIFT * slope.x,
            SHIFT * slope.y,
            STRETCH * slope.x * at.x,
            STRETCH * slope.y * at.y,
            SHEAR * slope.x * at.y,
            SHEAR * slope.y * at.x,
            SHADE * ink * at.x,
            SHADE * ink * at.y,
            FATTENING * soft.at[i] * (1 - soft.at[i]),
            BLUR * (smeared[0].at[i] - ink),
            BLUR * (smeared[1].at[i] - ink),
            BLUR * (smeared[2].at[i] - ink),
            BLUR * (smeared[3].at[i] - ink),
            BLUR * (smeared[4].at[i] - ink),
        };
        for (int k = 0; k < STK_STENCIL_MODES; k++)
            modes[k].at[i] = values[k];
    }
}

/* Gram-Schmidt, with each distortion's cost as one more coordinate of its own: projecting onto the
 * result then solves the ridge regression of a picture on the modes. */
static void make_independent(StkPlate modes[STK_STENCIL_MODES])
{
    float costs[STK_STENCIL_MODES][STK_STENCIL_MODES] = {0};
    for (int k = 1; k < STK_STENCIL_MODES; k++) {
        costs[k][k] = sqrtf(DISTORTION_COST);
        for (int j = 0; j < k; j++) {
            float shared = stk_plate_dot(&modes[k], &modes[j]);
            for (int i = 0; i <= j; i++)
                shared += costs[k][i] * costs[j][i];
            stk_plate_add(&modes[k], &modes[j], -shared);
            for (int i = 0; i <= j; i++)
                costs[k][i] -= shared * costs[j][i];
        }
        float square = stk_plate_dot(&modes[k], &modes[k]);
        for (int i = 0; i <= k; i++)
            square += stk_square(costs[k][i]);
        stk_plate_scale(&modes[k], 1 / sqrtf(square));
        for (int i = 0; i <= k; i++)
            costs[k][i] /= sqrtf(square);
    }
}

static void cut_stencil(const StkStencils *stencils, const StkGlyph *glyph, StkStencil *stencil)
{
    StkPlate plate;
    stk_plate_from_glyph(glyph, &plate);
    *stencil = (StkStencil){0};
    draw_modes(&plate, stencil->modes);
    for (int k = 0; k < STK_STENCIL_MODES; k++)
        flatten(stencils, &stencil->modes[k]);
    float factor = stk_plate_normalise(&stencil->modes[0]);
    for (int k = 1; k < STK_STENCIL_MODES; k++)
        stk_plate_scale(&stencil->modes[k], factor);
    make_independent(stencil->modes);
}

void stk_stencils_cut(const StkPrint *print, StkStencils *stencils)
{
    find_focus(print, &stencils->focus);
    make_backdrops(stencils);
    for (int face = 0; face < STK_FACE_COUNT; face++)
        if (print->taught[face])
            cut_stencil(stencils, &print->glyphs[face], &stencils->faces[face]);
}

float stk_stencil_residual(const StkStencil *stencil, const StkPlate *levelled)
{
    float likeness = stk_plate_dot(&stencil->modes[0], levelled);
    if (!(likeness > 0))
        return 1; /* a negative of the glyph is not the glyph */
    float explained = stk_square(likeness);
    for (int k = 1; k < STK_STENCIL_MODES; k++)
        explained += stk_square(stk_plate_dot(&stencil->modes[k], levelled));
    return stk_clamp(1 - explained, 0, 1);
}

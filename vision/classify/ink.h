/* The ink on a block's end, straightened, whatever the colour of the plastic. */
#ifndef STACKO_VISION_CLASSIFY_INK_H
#define STACKO_VISION_CLASSIFY_INK_H

#include "vision/image/sampler.h"

enum {
    /* How far, in a glyph's pixels, the end reader may be out about an end's middle. */
    STK_INK_MARGIN_X = 3,
    STK_INK_MARGIN_Y = 2,
    STK_INK_WIDTH = STK_GLYPH_WIDTH + 2 * STK_INK_MARGIN_X,
    STK_INK_HEIGHT = STK_GLYPH_HEIGHT + 2 * STK_INK_MARGIN_Y,
    STK_PLATE_SIZE = STK_GLYPH_WIDTH * STK_GLYPH_HEIGHT,
};

/* An end and a margin around it. More is whiter; neither the level nor the contrast is fixed. */
typedef struct {
    float at[STK_INK_HEIGHT][STK_INK_WIDTH];
} StkInk;

/* A picture of an StkGlyph's size, row by row, for arithmetic. */
typedef struct {
    float at[STK_PLATE_SIZE];
} StkPlate;

/* `gains` make the print white. With `mirrored`, the end is read from right to left. */
void stk_ink_sample(const StkView *view, StkPatch end, StkRgb gains, bool mirrored, StkInk *ink);

/* The end within `ink`, if it lay `right` and `down` of the middle; both are within the margin. */
void stk_ink_cut(const StkInk *ink, int right, int down, StkPlate *plate);

void stk_plate_from_glyph(const StkGlyph *glyph, StkPlate *plate);
void stk_plate_turn_over(StkPlate *plate);

/* Smears it over `steps` steps of (`right`, `down`) each way. */
void stk_plate_smear(StkPlate *plate, int right, int down, int steps);

/* 1 in the middle, and fading to 0 at the rim, where bevels shine and neighbours show. */
void stk_plate_window(StkPlate *plate);

float stk_plate_dot(const StkPlate *a, const StkPlate *b);
void stk_plate_add(StkPlate *plate, const StkPlate *other, float factor);
void stk_plate_scale(StkPlate *plate, float factor);
void stk_plate_multiply(StkPlate *plate, const StkPlate *other);

/* Subtracts the multiple of `other` that it holds. */
void stk_plate_take_out(StkPlate *plate, const StkPlate *other);

/* Scales it to a length of 1, and returns the factor. */
float stk_plate_normalise(StkPlate *plate);

#endif

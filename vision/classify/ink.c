#include "vision/classify/ink.h"

#include <string.h>

enum {
    LANES = 16, /* sums that run side by side, so that they vectorise without reordering */
};

static const float RIM = 3; /* a glyph's pixels over which the window fades */

/* The weakest channel is near zero on every colour of plastic, and on a black outline too. */
void stk_ink_sample(const StkView *view, StkPatch end, StkRgb gains, bool mirrored, StkInk *ink)
{
    end.across = stk_scale(end.across, (mirrored ? -1.0F : 1.0F) * STK_INK_WIDTH / STK_GLYPH_WIDTH);
    end.down = stk_scale(end.down, (float)STK_INK_HEIGHT / STK_GLYPH_HEIGHT);
    StkRgb pixels[STK_INK_HEIGHT][STK_INK_WIDTH];
    stk_sample(view, end, STK_INK_WIDTH, STK_INK_HEIGHT, &pixels[0][0]);
    for (int y = 0; y < STK_INK_HEIGHT; y++)
        for (int x = 0; x < STK_INK_WIDTH; x++)
            ink->at[y][x] = stk_weakest(stk_rgb_product(pixels[y][x], gains));
}

void stk_ink_cut(const StkInk *ink, int right, int down, StkPlate *plate)
{
    for (int y = 0; y < STK_GLYPH_HEIGHT; y++)
        memcpy(&plate->at[y * STK_GLYPH_WIDTH],
               &ink->at[STK_INK_MARGIN_Y + down + y][STK_INK_MARGIN_X + right],
               STK_GLYPH_WIDTH * sizeof(float));
}

void stk_plate_from_glyph(const StkGlyph *glyph, StkPlate *plate)
{
    for (int y = 0; y < STK_GLYPH_HEIGHT; y++)
        for (int x = 0; x < STK_GLYPH_WIDTH; x++)
            plate->at[y * STK_GLYPH_WIDTH + x] = (float)glyph->ink[y][x] / UINT8_MAX;
}

void stk_plate_turn_over(StkPlate *plate)
{
    for (int i = 0; i < STK_PLATE_SIZE / 2; i++) {
        float first = plate->at[i];
        plate->at[i] = plate->at[STK_PLATE_SIZE - 1 - i];
        plate->at[STK_PLATE_SIZE - 1 - i] = first;
    }
}

void stk_plate_smear(StkPlate *plate, int right, int down, int steps)
{
    const StkPlate sharp = *plate;
    for (int i = 0; i < STK_PLATE_SIZE; i++) {
        float sum = 0;
        for (int step = -steps; step <= steps; step++) {
            int x = stk_clamp_int(i % STK_GLYPH_WIDTH + step * right, 0, STK_GLYPH_WIDTH - 1);
            int y = stk_clamp_int(i / STK_GLYPH_WIDTH + step * down, 0, STK_GLYPH_HEIGHT - 1);
            sum += sharp.at[y * STK_GLYPH_WIDTH + x] * ((float)steps + 1 - fabsf((float)step));
        }
        plate->at[i] = sum / stk_square((float)steps + 1);
    }
}

static float fade(int index, int count)
{
    return stk_min((float)(index < count / 2 ? index : count - 1 - index) / RIM, 1);
}

void stk_plate_window(StkPlate *plate)
{
    for (int i = 0; i < STK_PLATE_SIZE; i++)
        plate->at[i] = fade(i % STK_GLYPH_WIDTH, STK_GLYPH_WIDTH) *
                       fade(i / STK_GLYPH_WIDTH, STK_GLYPH_HEIGHT);
}

float stk_plate_dot(const StkPlate *a, const StkPlate *b)
{
    float sums[LANES] = {0};
    for (int i = 0; i < STK_PLATE_SIZE; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] += a->at[i + lane] * b->at[i + lane];
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += sums[lane];
    return sum;
}

void stk_plate_add(StkPlate *plate, const StkPlate *other, float factor)
{
    for (int i = 0; i < STK_PLATE_SIZE; i++)
        plate->at[i] += other->at[i] * factor;
}

void stk_plate_scale(StkPlate *plate, float factor)
{
    for (int i = 0; i < STK_PLATE_SIZE; i++)
        plate->at[i] *= factor;
}

void stk_plate_multiply(StkPlate *plate, const StkPlate *other)
{
    for (int i = 0; i < STK_PLATE_SIZE; i++)
        plate->at[i] *= other->at[i];
}

void stk_plate_take_out(StkPlate *plate, const StkPlate *other)
{
    stk_plate_add(plate, other, -stk_plate_dot(plate, other) / stk_plate_dot(other, other));
}

float stk_plate_normalise(StkPlate *plate)
{
    float factor = 1 / sqrtf(stk_plate_dot(plate, plate) + 1e-6F);
    stk_plate_scale(plate, factor);
    return factor;
}

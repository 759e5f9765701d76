#include "vision/lighting.h"

#include "vision/least_squares.h"
#include "vision/statistics.h"

static const StkRgb USUAL_WHITE = {0.85F, 0.85F, 0.85F};
static const StkRgb USUAL_BODIES[STK_COLOUR_COUNT] = {
    [STK_RED] = {0.8F, 0.13F, 0.16F},     [STK_BLUE] = {0.08F, 0.46F, 0.77F},
    [STK_GREEN] = {0.08F, 0.54F, 0.25F},  [STK_YELLOW] = {0.88F, 0.77F, 0.12F},
    [STK_PURPLE] = {0.47F, 0.16F, 0.57F},
};

static const float MOST_GAIN = 2.5F;      /* beyond this a channel holds more noise than colour */
static const float HUE_SPREAD = 0.11F;    /* on the unit circle of hues */
static const float MOST_SWAY = 4;         /* log odds: the palette advises, and never overrules */
static const float CORRECTION_SPREAD = 4; /* how freely a profile may mix the channels */

static StkRgb whitening_gains(StkRgb white)
{
    float level = stk_brightest(white) + 1e-3F;
    float least = level / MOST_GAIN;
    return (StkRgb){level / stk_max(white.r, least), level / stk_max(white.g, least),
                    level / stk_max(white.b, least)};
}

static StkCorrection whitening(StkRgb white)
{
    StkRgb gains = whitening_gains(white);
    return (StkCorrection){{{gains.r, 0, 0}, {0, gains.g, 0}, {0, 0, gains.b}}};
}

StkLighting stk_lighting_default(void)
{
    StkLighting lighting = {0};
    for (int side = 0; side < STK_SIDE_COUNT; side++) {
        lighting.palette.white[side] = USUAL_WHITE;
        lighting.corrections[side] = whitening(USUAL_WHITE);
        for (int colour = 0; colour < STK_COLOUR_COUNT; colour++)
            lighting.palette.body[side][colour] = USUAL_BODIES[colour];
    }
    return lighting;
}

static float channel_of(StkRgb colour, int channel)
{
    return (float[]){colour.r, colour.g, colour.b}[channel];
}

static StkRgb fit_correction_row(const StkPalette *palette, int side, int channel)
{
    StkRgb white = palette->white[side];
    float level = stk_brightest(white) / USUAL_WHITE.r;
    StkRgb plain = whitening(white).rows[channel];
    StkLeastSquares problem = {.size = 3};
    stk_least_squares_add(&problem, (float[]){white.r, white.g, white.b}, USUAL_WHITE.r * level,
                          12);
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++) {
        StkRgb body = palette->body[side][colour];
        stk_least_squares_add(&problem, (float[]){body.r, body.g, body.b},
                              channel_of(USUAL_BODIES[colour], channel) * level,
                              colour == STK_PURPLE ? 1 : 4); /* purples differ most between sets */
    }
    float row[3] = {plain.r, plain.g, plain.b};
    for (int k = 0; k < 3; k++)
        stk_least_squares_expect(&problem, k, row[k], CORRECTION_SPREAD / (level + 1e-3F));
    stk_least_squares_solve(&problem, row);
    return (StkRgb){row[0], row[1], row[2]};
}

StkLighting stk_lighting_from_palette(const StkPalette *palette)
{
    StkLighting lighting = {.palette = *palette, .calibrated = true};
    for (int side = 0; side < STK_SIDE_COUNT; side++) {
        for (int channel = 0; channel < 3; channel++)
            lighting.corrections[side].rows[channel] = fit_correction_row(palette, side, channel);
        for (int colour = 0; colour < STK_COLOUR_COUNT; colour++)
            lighting.examples[side][colour] = 3;
    }
    return lighting;
}

/* The channel-by-channel median of the ink or body of one side's swatches of one colour. */
static int median_swatch(const StkSwatch *swatches, int count, StkSwatch *wanted)
{
    float values[6][STK_MAX_LAYERS * STK_SLOTS];
    int found = 0;
    for (const StkSwatch *swatch = swatches; swatch < swatches + count; swatch++) {
        if (swatch->side != wanted->side || swatch->colour != wanted->colour)
            continue;
        for (int c = 0; c < 3; c++) {
            values[c][found] = channel_of(swatch->ink, c);
            values[3 + c][found] = channel_of(swatch->body, c);
        }
        found++;
    }
    float medians[6];
    for (int k = 0; k < 6; k++)
        medians[k] = stk_median(values[k], found);
    wanted->ink = (StkRgb){medians[0], medians[1], medians[2]};
    wanted->body = (StkRgb){medians[3], medians[4], medians[5]};
    return found;
}

/* Each colour tints its ink; these shares make the tints cancel. */
static const float WHITE_SHARES[STK_COLOUR_COUNT] = {1, 1.2F, 0.7F, 0.5F, 0.3F};

static void learn_side(StkLighting *lighting, StkSide side, const StkSwatch *swatches, int count)
{
    StkRgb white = {0};
    float shares = 0;
    int colours = 0;
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++) {
        StkSwatch median = {.side = side, .colour = (StkColour)colour};
        int found = median_swatch(swatches, count, &median);
        lighting->examples[side][colour] = (float)found;
        if (found == 0)
            continue;
        lighting->palette.body[side][colour] = median.body;
        shares += WHITE_SHARES[colour];
        white = stk_rgb_mix(white, median.ink, WHITE_SHARES[colour] / shares);
        colours++;
    }
    if (colours >= 2)
        lighting->palette.white[side] = white;
    if (!lighting->calibrated)
        lighting->corrections[side] = whitening(lighting->palette.white[side]);
}

void stk_lighting_learn(StkLighting *lighting, const StkSwatch *swatches, int count)
{
    for (int side = 0; side < STK_SIDE_COUNT; side++)
        learn_side(lighting, (StkSide)side, swatches, count);
}

/* Shade scales a colour and glare adds white to it; neither turns its hue. */
static StkPoint hue(const StkLighting *lighting, StkSide side, StkRgb body)
{
    StkRgb colour = stk_correct(&lighting->corrections[side], body);
    StkPoint chroma = {colour.r - (colour.g + colour.b) / 2, (colour.g - colour.b) * 0.866F};
    return stk_scale(chroma, 1 / (stk_length(chroma) + 0.01F));
}

float stk_lighting_distance(const StkLighting *lighting, StkSide side, StkRgb a, StkRgb b)
{
    return stk_distance(hue(lighting, side, a), hue(lighting, side, b)) / HUE_SPREAD;
}

void stk_lighting_compare(const StkLighting *lighting, StkSide side, StkRgb body,
                          float logs[STK_COLOUR_COUNT])
{
    StkPoint seen = hue(lighting, side, body);
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++) {
        /* One example may be the very block in question, so it takes two to teach a colour. */
        StkSide teacher = lighting->examples[side][colour] >= 2 ? side : (StkSide)(1 - side);
        bool learnt = lighting->examples[teacher][colour] >= (teacher == side ? 2.0F : 1.0F);
        StkPoint expected = hue(lighting, teacher, lighting->palette.body[teacher][colour]);
        float spread = HUE_SPREAD * (teacher == side ? 1.0F : 2.0F);
        if (!learnt) {
            StkLighting usual = stk_lighting_default();
            expected = hue(&usual, side, USUAL_BODIES[colour]);
            spread = HUE_SPREAD * 4;
        }
        logs[colour] -= stk_min(stk_square(stk_distance(seen, expected) / spread) / 4, MOST_SWAY);
    }
}

StkRgb stk_lighting_gains(const StkLighting *lighting)
{
    return whitening_gains(
        stk_rgb_mix(lighting->palette.white[STK_LEFT], lighting->palette.white[STK_RIGHT], 0.5F));
}

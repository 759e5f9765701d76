#include "vision/classify/plastic.h"

#include <string.h>

#include "vision/image/statistics.h"

static const struct {
    float saturation; /* share; plastic has more, even under a lamp that glares on it */
    float level;      /* of full scale; below it, hue is noise */
    float plain;      /* margin, below which a colour lies nearly midway between two */
    float warmth;     /* logarithm of red's gain; lamps from daylight to a candle lie within two */
    float memory;     /* fits, of which there are one or two a move: every colour comes by */
    float hue_spread; /* on the unit circle of hues, between sets */
    float uniformity; /* share of a patch; a bevel or a highlight takes the rest */
    float odds;       /* log odds of a colour at full margin, so that a margin of a half is sure */
} PLASTIC = {.saturation = 0.14F,
             .level = 0.08F,
             .plain = 0.3F,
             .warmth = 0.14F,
             .memory = 30,
             .hue_spread = 0.25F,
             .uniformity = 0.75F,
             .odds = 11};

StkPlastics stk_plastics_under(const StkLighting *lighting)
{
    static const StkRgb OTHER_WILDS[] = {{0.28F, 0.2F, 0.56F}, {0.66F, 0.11F, 0.6F}};
    const StkPalette *palette = &lighting->palette;
    StkPlastics plastics;
    float examples[STK_SIDE_COUNT] = {0};
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++) {
        StkSide side = lighting->examples[STK_RIGHT][colour] > lighting->examples[STK_LEFT][colour];
        plastics.hues[colour] = stk_hue(palette->white[side], palette->body[side][colour]);
        examples[side] += lighting->examples[side][colour];
    }
    plastics.white = palette->white[examples[STK_RIGHT] > examples[STK_LEFT]];
    for (int i = STK_COLOUR_COUNT; i < STK_PLASTIC_HUES; i++)
        plastics.hues[i] = stk_hue((StkRgb){1, 1, 1}, OTHER_WILDS[i - STK_COLOUR_COUNT]);
    plastics.gains = stk_whitening_gains(plastics.white);
    return plastics;
}

StkColour stk_plastic_colour(const StkPlastics *plastics, StkRgb colour, float *margin)
{
    StkPoint hue = stk_hue(plastics->white, colour);
    float nearness[STK_COLOUR_COUNT];
    for (int i = 0; i < STK_PLASTIC_HUES; i++) {
        float own = -stk_distance(hue, plastics->hues[i]);
        if (i < STK_COLOUR_COUNT)
            nearness[i] = own;
        else
            nearness[STK_PURPLE] = stk_max(nearness[STK_PURPLE], own);
    }
    int nearest = stk_index_of_highest(nearness, STK_COLOUR_COUNT);
    float best = nearness[nearest];
    nearness[nearest] = -INFINITY;
    *margin = 1 - best / nearness[stk_index_of_highest(nearness, STK_COLOUR_COUNT)];
    StkRgb lit = stk_rgb_product(colour, plastics->gains);
    bool vivid = stk_weakest(lit) < (1 - PLASTIC.saturation) * stk_brightest(lit) &&
                 stk_brightest(lit) > PLASTIC.level;
    return vivid ? (StkColour)nearest : STK_COLOUR_UNKNOWN;
}

StkColour stk_plastic_in_patch(const StkPlastics *plastics, const StkView *view, StkPatch patch)
{
    enum {
        SIDE = 4,
        SAMPLES = SIDE * SIDE
    };
    StkRgb samples[SAMPLES];
    stk_sample(view, patch, SIDE, SIDE, samples);
    float shares[STK_COLOUR_COUNT] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        float margin;
        StkColour colour = stk_plastic_colour(plastics, samples[i], &margin);
        if (colour != STK_COLOUR_UNKNOWN && margin > PLASTIC.plain)
            shares[colour] += 1.0F / SAMPLES;
    }
    int most = stk_index_of_highest(shares, STK_COLOUR_COUNT);
    return shares[most] >= PLASTIC.uniformity ? (StkColour)most : STK_COLOUR_UNKNOWN;
}

static float misfit_under(const StkLighting *lighting, const StkRgb *samples, int count)
{
    StkPlastics plastics = stk_plastics_under(lighting);
    float misfit = 0;
    for (int i = 0; i < count; i++) {
        float nearest = INFINITY;
        for (int k = 0; k < STK_PLASTIC_HUES; k++)
            nearest = stk_min(nearest,
                              stk_distance(stk_hue(plastics.white, samples[i]), plastics.hues[k]));
        misfit += log1pf(stk_square(nearest / PLASTIC.hue_spread));
    }
    return misfit * STK_SLOTS / (float)count;
}

void stk_lighting_fit_plastic(StkLighting *lighting, const StkRgb *samples, int count)
{
    const StkRgb white = stk_lighting_default().palette.white[STK_LEFT];
    StkLighting learnt = *lighting;
    float least = INFINITY;
    for (int step = 0; step < STK_WARMTHS && !learnt.calibrated; step++) {
        float deviation = 4 * (float)step / (STK_WARMTHS - 1) - 2;
        float warmth = deviation * PLASTIC.warmth;
        StkLighting trial = stk_lighting_under(
            stk_rgb_product(white, (StkRgb){expf(warmth), 1, expf(-1.5F * warmth)}));
        float *misfit = &learnt.warmth_misfits[step];
        *misfit += misfit_under(&trial, samples, count) - *misfit / PLASTIC.memory;
        if (*misfit + stk_square(deviation) < least) {
            least = *misfit + stk_square(deviation);
            *lighting = trial;
        }
    }
    memcpy(lighting->warmth_misfits, learnt.warmth_misfits, sizeof learnt.warmth_misfits);
}

StkEvidence stk_plastic_evidence(StkColour colour, float margin)
{
    StkEvidence evidence = {0};
    for (int other = 0; other < STK_COLOUR_COUNT; other++)
        evidence.colours[other] = other == (int)colour ? 0 : -PLASTIC.odds * margin;
    return evidence;
}

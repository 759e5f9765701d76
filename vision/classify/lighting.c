#include "vision/classify/lighting.h"

#include "vision/image/least_squares.h"
#include "vision/image/statistics.h"

static const StkRgb USUAL_WHITE = {0.85F, 0.85F, 0.85F};
static const StkRgb USUAL_BODIES[STK_COLOUR_COUNT] = {
    [STK_RED] = {0.8F, 0.13F, 0.16F},     [STK_BLUE] = {0.08F, 0.46F, 0.77F},
    [STK_GREEN] = {0.08F, 0.54F, 0.25F},  [STK_YELLOW] = {0.88F, 0.77F, 0.12F},
    [STK_PURPLE] = {0.47F, 0.16F, 0.57F},
};

static const struct {
    float most_gain;            /* factor; beyond it a channel holds more noise than colour */
    float most_calibrated_gain; /* the profile vouches for what is in that channel */
    float hue_spread;           /* on the unit circle of hues, among blocks of one colour */
    float most_sway;            /* log odds: the palette advises, and never overrules */
    float correction_spread;    /* how freely a profile may mix the channels */
    float most_drift;           /* on the circle of hues: 20 degrees */
    float least_of_a_colour;    /* blocks; a set has about ten */
    float most_cast;            /* between white's channels; beyond it blue was read as green */
    float same_light;           /* the cast of one white against another */
    float cast_trust;           /* in colours that rest on a faint channel, with a profile */
    float unsure_odds;          /* log odds */
} LIGHT = {.most_gain = 2.5F,
           .most_calibrated_gain = 10,
           .hue_spread = 0.11F,
           .most_sway = 4,
           .correction_spread = 1,
           .most_drift = 0.35F,
           .least_of_a_colour = 5,
           .most_cast = 3.8F,
           .same_light = 1.6F,
           .cast_trust = 0.65F,
           .unsure_odds = 3.5F};

static StkRgb gains_up_to(StkRgb white, float most)
{
    float level = stk_brightest(white) + 1e-3F;
    float least = level / most;
    return (StkRgb){level / stk_max(white.r, least), level / stk_max(white.g, least),
                    level / stk_max(white.b, least)};
}

StkRgb stk_whitening_gains(StkRgb white)
{
    return gains_up_to(white, LIGHT.most_gain);
}

static StkCorrection whitening(StkRgb white)
{
    StkRgb gains = stk_whitening_gains(white);
    return (StkCorrection){{{gains.r, 0, 0}, {0, gains.g, 0}, {0, 0, gains.b}}};
}

StkRgb stk_relight(StkRgb colour, StkRgb old_white, StkRgb new_white)
{
    const float least = 0.02F;
    StkRgb lit = stk_rgb_product(colour, new_white);
    return (StkRgb){lit.r / stk_max(old_white.r, least), lit.g / stk_max(old_white.g, least),
                    lit.b / stk_max(old_white.b, least)};
}

StkLighting stk_lighting_under(StkRgb white)
{
    StkLighting lighting = {0};
    for (int side = 0; side < STK_SIDE_COUNT; side++) {
        lighting.palette.white[side] = white;
        lighting.corrections[side] = whitening(white);
        for (int colour = 0; colour < STK_COLOUR_COUNT; colour++)
            lighting.palette.body[side][colour] =
                stk_relight(USUAL_BODIES[colour], USUAL_WHITE, white);
    }
    return lighting;
}

StkLighting stk_lighting_default(void)
{
    return stk_lighting_under(USUAL_WHITE);
}

static StkRgb mean_white(const StkPalette *palette)
{
    return stk_rgb_mix(palette->white[STK_LEFT], palette->white[STK_RIGHT], 0.5F);
}

static float channel_of(StkRgb colour, int channel)
{
    return (float[]){colour.r, colour.g, colour.b}[channel];
}

static StkRgb fit_correction_row(const StkPalette *palette, int side, int channel)
{
    StkRgb white = palette->white[side];
    float level = stk_brightest(white) / USUAL_WHITE.r;
    StkRgb gains = gains_up_to(white, LIGHT.most_calibrated_gain);
    StkLeastSquares problem = {.size = 3};
    stk_least_squares_add(&problem, (float[]){white.r, white.g, white.b}, USUAL_WHITE.r * level,
                          12);
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++) {
        StkRgb body = palette->body[side][colour];
        stk_least_squares_add(&problem, (float[]){body.r, body.g, body.b},
                              channel_of(USUAL_BODIES[colour], channel) * level,
                              colour == STK_PURPLE ? 1 : 4); /* purples differ most between sets */
    }
    float row[3] = {0};
    row[channel] = channel_of(gains, channel);
    for (int k = 0; k < 3; k++)
        stk_least_squares_expect(&problem, k, row[k],
                                 LIGHT.correction_spread * channel_of(gains, k) / (level + 1e-3F));
    stk_least_squares_solve(&problem, row);
    return (StkRgb){row[0], row[1], row[2]};
}

static StkCorrection fit_correction(const StkPalette *palette, int side)
{
    return (StkCorrection){{fit_correction_row(palette, side, 0),
                            fit_correction_row(palette, side, 1),
                            fit_correction_row(palette, side, 2)}};
}

StkLighting stk_lighting_from_palette(const StkPalette *palette)
{
    StkLighting lighting = {
        .palette = *palette, .calibrated = true, .profile_white = mean_white(palette)};
    for (int side = 0; side < STK_SIDE_COUNT; side++) {
        lighting.corrections[side] = fit_correction(palette, side);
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
    int blocks = 0;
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
        blocks += found;
    }
    StkPalette *palette = &lighting->palette;
    /* One colour tints its ink; but a whole side of one colour is the light's doing. */
    if (colours >= 2 || blocks > STK_SLOTS * STK_SLOTS) {
        for (int colour = 0; colour < STK_COLOUR_COUNT; colour++)
            if (lighting->examples[side][colour] == 0)
                palette->body[side][colour] =
                    stk_relight(palette->body[side][colour], palette->white[side], white);
        palette->white[side] = white;
    }
    lighting->corrections[side] =
        lighting->calibrated ? fit_correction(palette, side) : whitening(palette->white[side]);
}

void stk_lighting_learn(StkLighting *lighting, const StkSwatch *swatches, int count)
{
    for (int side = 0; side < STK_SIDE_COUNT; side++)
        learn_side(lighting, (StkSide)side, swatches, count);
}

/* Shade scales a colour and glare adds white to it; neither turns its hue. */
static StkPoint hue_of(StkRgb colour)
{
    StkPoint chroma = {colour.r - (colour.g + colour.b) / 2, (colour.g - colour.b) * 0.866F};
    return stk_scale(chroma, 1 / (stk_length(chroma) + 0.01F));
}

static StkPoint hue(const StkLighting *lighting, StkSide side, StkRgb body)
{
    return hue_of(stk_correct(&lighting->corrections[side], body));
}

StkPoint stk_hue(StkRgb white, StkRgb body)
{
    return hue_of(stk_relight(body, white, USUAL_WHITE));
}

static bool has_every_colour(const StkLighting *lighting)
{
    for (int colour = 0; colour < STK_PURPLE; colour++)
        if (lighting->examples[STK_LEFT][colour] + lighting->examples[STK_RIGHT][colour] <
            LIGHT.least_of_a_colour)
            return false;
    return true;
}

static bool has_cast(StkRgb colour, float ratio)
{
    return stk_brightest(colour) > ratio * stk_weakest(colour);
}

bool stk_lighting_is_too_coloured(const StkLighting *lighting)
{
    StkRgb white = mean_white(&lighting->palette);
    bool vouched_for =
        lighting->calibrated && has_every_colour(lighting) &&
        !has_cast(stk_relight(white, lighting->profile_white, USUAL_WHITE), LIGHT.same_light);
    return has_cast(white, LIGHT.most_cast) && !vouched_for;
}

void stk_lighting_temper(const StkLighting *lighting, StkEvidence *evidence)
{
    if (!has_cast(mean_white(&lighting->palette), LIGHT.most_cast))
        return;
    bool unsure = stk_lighting_is_too_coloured(lighting);
    float *logs = evidence->colours;
    float best = logs[stk_index_of_highest(logs, STK_COLOUR_COUNT)];
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++)
        logs[colour] = unsure ? stk_max(logs[colour] - best, -LIGHT.unsure_odds)
                              : (logs[colour] - best) * LIGHT.cast_trust;
    if (unsure)
        evidence->clarity = 0;
}

bool stk_lighting_agrees(const StkLighting *lighting, const StkPalette *palette)
{
    const StkPalette *learnt = &lighting->palette;
    for (int side = 0; side < STK_SIDE_COUNT; side++) {
        for (int colour = 0; colour < STK_PURPLE; colour++) {
            StkPoint now = stk_hue(learnt->white[side], learnt->body[side][colour]);
            StkPoint then = stk_hue(palette->white[side], palette->body[side][colour]);
            if (lighting->examples[side][colour] >= 2 && stk_distance(now, then) > LIGHT.most_drift)
                return false;
        }
    }
    return has_every_colour(lighting);
}

float stk_lighting_distance(const StkLighting *lighting, StkSide side, StkRgb a, StkRgb b)
{
    return stk_distance(hue(lighting, side, a), hue(lighting, side, b)) / LIGHT.hue_spread;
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
        float spread = LIGHT.hue_spread * (teacher == side ? 1.0F : 2.0F);
        if (!learnt) {
            StkLighting usual = stk_lighting_default();
            expected = hue(&usual, side, USUAL_BODIES[colour]);
            spread = LIGHT.hue_spread * 4;
        }
        logs[colour] -=
            stk_min(stk_square(stk_distance(seen, expected) / spread) / 4, LIGHT.most_sway);
    }
}

StkRgb stk_lighting_gains(const StkLighting *lighting)
{
    return stk_whitening_gains(mean_white(&lighting->palette));
}

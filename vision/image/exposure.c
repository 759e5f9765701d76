#include "vision/image/exposure.h"

#include "vision/image/statistics.h"

enum {
    SAMPLES = 160, /* for the whole picture; a median of more is no steadier */
    ROW_SAMPLES = 24,
    LEAST_ROW_SAMPLES = 6,
};

static const struct {
    float dark;      /* of full scale; added to both sides of a ratio, so that noise makes none */
    float chroma;    /* of full scale; a paler cell says nothing of saturation */
    float agreement; /* share by which a row's cells differ, if light alone has changed it */
    float consensus; /* share of a row that must agree; an arm along it makes less */
    float deepest;   /* factor of the strongest band */
} EXPOSURE = {
    .dark = 0.02F, .chroma = 0.15F, .agreement = 0.15F, .consensus = 0.6F, .deepest = 1.8F};

StkExposure stk_exposure_unchanged(void)
{
    StkExposure exposure = {.gains = {1, 1, 1}, .saturation = 1};
    for (int row = 0; row < STK_EXPOSURE_ROWS; row++)
        exposure.bands[row] = 1;
    return exposure;
}

static float ratio(float earlier, float now)
{
    return (earlier + EXPOSURE.dark) / (now + EXPOSURE.dark);
}

static float chroma(StkRgb colour)
{
    return stk_brightest(colour) - stk_weakest(colour);
}

/* Spreads up to `most` of the marked cells over `first` to `end`. Returns how many it chose. */
static int choose(const uint8_t *mask, int first, int end, int most, int *chosen)
{
    int marked = 0;
    for (int i = first; i < end; i++)
        marked += mask[i] != 0;
    int count = 0;
    for (int i = first, due = 0; i < end && count < most; i++) {
        due += mask[i] ? most : 0;
        if (mask[i] && due >= marked) {
            due -= marked;
            chosen[count++] = i;
        }
    }
    return count;
}

/* The factor on which a row agrees, or NAN. */
static float fit_band(const StkGrid *grid, int row, StkRgb tint, const StkRgb *now,
                      const StkRgb *earlier, const uint8_t *mask)
{
    int cells[ROW_SAMPLES];
    int count = choose(mask, row * grid->columns, (row + 1) * grid->columns, ROW_SAMPLES, cells);
    if (count < LEAST_ROW_SAMPLES)
        return NAN;
    float ratios[ROW_SAMPLES];
    for (int i = 0; i < count; i++)
        ratios[i] = ratio(stk_grey(earlier[cells[i]]), stk_grey(now[cells[i]]));
    float median = stk_median(ratios, count);
    int agreeing = 0;
    for (int i = 0; i < count; i++) {
        StkRgb lit = stk_rgb_product(now[cells[i]],
                                     (StkRgb){median * tint.r, median * tint.g, median * tint.b});
        agreeing += stk_rgb_difference(lit, earlier[cells[i]]) <
                    EXPOSURE.agreement * (stk_brightest(lit) + EXPOSURE.chroma);
    }
    return (float)agreeing >= EXPOSURE.consensus * (float)count ? median : NAN;
}

/* Every other row is measured. The rest, and those that disagree, follow their neighbours. So does
 * one that stands out from them: a band is many rows high, and a block that moves is not. */
static void fit_bands(StkExposure *exposure, const StkGrid *grid, const StkRgb *now,
                      const StkRgb *earlier, const uint8_t *mask)
{
    float level = stk_grey(exposure->gains);
    StkRgb tint = stk_rgb_ratio(exposure->gains, (StkRgb){level, level, level});
    float measured[STK_EXPOSURE_ROWS / 2 + 2];
    measured[0] = measured[(grid->rows + 1) / 2 + 1] = NAN;
    for (int row = 0; row < grid->rows; row += 2)
        measured[row / 2 + 1] = fit_band(grid, row, tint, now, earlier, mask) / level;
    int last = -1;
    for (int row = 0; row < grid->rows; row += 2) {
        const float *at = &measured[row / 2 + 1];
        float band = at[0];
        if (!(band < EXPOSURE.deepest && band > 1 / EXPOSURE.deepest &&
              fabsf(2 * band - at[-1] - at[1]) < EXPOSURE.agreement))
            continue;
        float from = last < 0 ? band : exposure->bands[last];
        for (int between = last + 1; between <= row; between++)
            exposure->bands[between] =
                from + (band - from) * (float)(between - last) / (float)(row - last);
        last = row;
    }
    for (int row = last + 1; row < grid->rows && last >= 0; row++)
        exposure->bands[row] = exposure->bands[last];
}

StkExposure stk_exposure_between(const StkGrid *grid, const StkRgb *now, const StkRgb *earlier,
                                 const uint8_t *mask)
{
    StkExposure exposure = stk_exposure_unchanged();
    int cells[SAMPLES];
    int count = choose(mask, 0, stk_grid_cells(grid), SAMPLES, cells);
    if (count == 0)
        return exposure;
    float values[3][SAMPLES];
    for (int i = 0; i < count; i++) {
        StkRgb seen = now[cells[i]];
        values[0][i] = ratio(earlier[cells[i]].r, seen.r);
        values[1][i] = ratio(earlier[cells[i]].g, seen.g);
        values[2][i] = ratio(earlier[cells[i]].b, seen.b);
    }
    exposure.gains = (StkRgb){stk_median(values[0], count), stk_median(values[1], count),
                              stk_median(values[2], count)};
    fit_bands(&exposure, grid, now, earlier, mask);
    int vivid = 0;
    for (int i = 0; i < count; i++)
        if (chroma(earlier[cells[i]]) > EXPOSURE.chroma)
            values[0][vivid++] = ratio(
                chroma(earlier[cells[i]]),
                chroma(stk_exposure_undo(&exposure, cells[i] / grid->columns, now[cells[i]])));
    if (vivid >= LEAST_ROW_SAMPLES)
        exposure.saturation =
            stk_clamp(stk_median(values[0], vivid), 1 / EXPOSURE.deepest, EXPOSURE.deepest);
    return exposure;
}

void stk_exposure_undo_all(const StkExposure *exposure, const StkGrid *grid, StkRgb *cells)
{
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++, cells++)
            *cells = stk_exposure_undo(exposure, row, *cells);
}

/* How a picture's light differs from an earlier one's: exposure, colour shift, and the bands that
 * a flickering lamp rolls through it. Undone, they leave only what has really changed. */
#ifndef STACKO_VISION_IMAGE_EXPOSURE_H
#define STACKO_VISION_IMAGE_EXPOSURE_H

#include "vision/image/grid.h"
#include "vision/image/sampler.h"

enum {
    STK_EXPOSURE_ROWS = 112 /* the most that a grid may have, and the most columns too */
};

/* Each is a factor that leads back to the earlier light. */
typedef struct {
    StkRgb gains;
    float saturation;
    float bands[STK_EXPOSURE_ROWS];
} StkExposure;

StkExposure stk_exposure_unchanged(void);

/* Compares the cells that `mask` marks. Under half of them may show something else by now. */
StkExposure stk_exposure_between(const StkGrid *grid, const StkRgb *now, const StkRgb *earlier,
                                 const uint8_t *mask);

static inline StkRgb stk_exposure_undo(const StkExposure *exposure, int row, StkRgb colour)
{
    StkRgb lit = stk_rgb_product(colour, exposure->gains);
    float grey = stk_grey(lit);
    float band = exposure->bands[row];
    return stk_rgb_product(stk_rgb_mix((StkRgb){grey, grey, grey}, lit, exposure->saturation),
                           (StkRgb){band, band, band});
}

void stk_exposure_undo_all(const StkExposure *exposure, const StkGrid *grid, StkRgb *cells);

#endif

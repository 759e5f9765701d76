/* The colours of a surveyed tower, once its blocks have been named, and how far apart they are.
 *
 * `colours` is a tower with the survey's layers; only its blocks' colours count. */
#ifndef STACKO_CALIB_PALETTE_H
#define STACKO_CALIB_PALETTE_H

#include "calib/calibration.h"
#include "vision/detect/survey.h"

/* The print's white on one side, from the ink of all its blocks. */
StkRgb stk_ink_white(const StkSurvey *survey, StkSide side);

/* A colour that one side lacks is carried over from the other. Returns a colour that both lack, for
 * which an ordinary set's stands in, or else STK_COLOUR_UNKNOWN. */
StkColour stk_palette_measure(const StkSurvey *survey, const StkTower *colours,
                              StkPalette *palette);

/* The colour of `palette` that the block is most like. */
StkColour stk_palette_nearest(const StkPalette *palette, StkSide side, StkRgb body);

/* The closest pair on each side. */
void stk_palette_separation(const StkSurvey *survey, const StkTower *colours,
                            const StkPalette *palette, StkSeparation closest[STK_SIDE_COUNT]);

#endif

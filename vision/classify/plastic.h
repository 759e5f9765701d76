/* The colour of bare plastic, where no end is in view: a block's top, or its long side. */
#ifndef STACKO_VISION_CLASSIFY_PLASTIC_H
#define STACKO_VISION_CLASSIFY_PLASTIC_H

#include "vision/classify/lighting.h"

enum {
    STK_PLASTIC_HUES = STK_COLOUR_COUNT + 2 /* Wilds come in three printings, far apart in hue */
};

typedef struct {
    StkRgb white;
    StkRgb gains; /* that make it so */
    StkPoint hues[STK_PLASTIC_HUES];
} StkPlastics;

StkPlastics stk_plastics_under(const StkLighting *lighting);

/* The nearest of the five colours; unknown if `colour` is too pale. `margin`
 * is 0 to 1: by how much that colour beats the next. */
StkColour stk_plastic_colour(const StkPlastics *plastics, StkRgb colour, float *margin);

/* The same for all of `patch`; unknown unless nearly all of it has one colour. */
StkColour stk_plastic_in_patch(const StkPlastics *plastics, const StkView *view, StkPatch patch);

/* With no white print in view, makes `lighting` as warm or as cold as suits the plastic best. A
 * calibrated one is left alone. */
void stk_lighting_fit_plastic(StkLighting *lighting, const StkRgb *samples, int count);

/* What a colour with that margin says of a block. Nothing is known of its face. */
StkEvidence stk_plastic_evidence(StkColour colour, float margin);

#endif

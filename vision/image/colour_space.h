/* From a frame's own components to RGB as an ordinary screen would show it. */
#ifndef STACKO_VISION_IMAGE_COLOUR_SPACE_H
#define STACKO_VISION_IMAGE_COLOUR_SPACE_H

#include "vision/frame.h"
#include "vision/profile.h"

/* The three inputs hold `count` values of 0 to 255 each. */
void stk_components_to_rgb(const StkFrame *frame, const float *first, const float *second,
                           const float *third, int count, StkRgb *out);

#endif

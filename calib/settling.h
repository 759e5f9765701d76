/* Tells when a camera has finished adjusting its exposure, white balance and focus. */
#ifndef STACKO_CALIB_SETTLING_H
#define STACKO_CALIB_SETTLING_H

#include "vision/reading.h"

/* What those three change in a picture. */
typedef struct {
    StkRgb colour;
    float detail;
} StkGlance;

/* Zero it to begin. */
typedef struct {
    StkGlance first; /* of the latest run of glances that are alike */
    int run;
} StkSettling;

/* Measures the part `box` of the frame, or its middle if `box` is empty. */
StkGlance stk_glance(const StkFrame *frame, StkBox box);

/* Takes about four glances a second. Returns whether the picture has been steady for a second. */
bool stk_settling_add(StkSettling *settling, StkGlance glance);

/* Whether the picture is plainly another than the one that it settled on. */
bool stk_settling_is_upset(const StkSettling *settling, StkGlance glance);

#endif

/* Tells, from a few single pixels, whether a still scene is worth a proper look. */
#ifndef STACKO_VISION_TRACK_TRIPWIRE_H
#define STACKO_VISION_TRACK_TRIPWIRE_H

#include "vision/image/sampler.h"

enum {
    STK_TRIPWIRE_SIDE = 32
}; /* over the stage, that is a pixel to every fingertip's width */

typedef struct {
    uint8_t pixels[STK_TRIPWIRE_SIDE][STK_TRIPWIRE_SIDE];
} StkTripwire;

StkTripwire stk_tripwire_lay(const StkView *view, StkPatch area);

bool stk_tripwire_differs(const StkTripwire *a, const StkTripwire *b);

#endif

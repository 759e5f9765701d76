/* Notices a caption or a sticker that an editor has put over the picture: it comes at once, is
 * mostly of one flat colour, and then does not change at all. No arm does all three. */
#ifndef STACKO_VISION_TRACK_OVERLAY_H
#define STACKO_VISION_TRACK_OVERLAY_H

#include "vision/track/surroundings.h"

/* Zero it to begin. */
typedef struct {
    StkRgb before[STK_SURROUNDINGS_CELLS];
    uint8_t appeared[STK_SURROUNDINGS_CELLS]; /* between the two looks before this one */
} StkOverlayWatch;

/* Takes in the latest look, and makes any new overlay part of the background. */
void stk_absorb_overlay(StkOverlayWatch *watch, StkSurroundings *surroundings);

#endif

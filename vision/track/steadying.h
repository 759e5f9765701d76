/* Follows a camera that sways, by aligning the stage with its backdrop (Lucas and Kanade). */
#ifndef STACKO_VISION_TRACK_STEADYING_H
#define STACKO_VISION_TRACK_STEADYING_H

#include "vision/track/stage.h"

/* If the camera has moved a little, updates the view's pose and `stage->now`, and returns true. */
bool stk_steady(StkStage *stage, StkView *view);

#endif

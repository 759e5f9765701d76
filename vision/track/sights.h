/* What can be seen of each slot at one moment: all that the inference knows of the picture. */
#ifndef STACKO_VISION_TRACK_SIGHTS_H
#define STACKO_VISION_TRACK_SIGHTS_H

#include "vision/classify/evidence.h"
#include "vision/geometry.h"

typedef enum {
    STK_SIGHT_HIDDEN, /* covered, changing, or out of the frame */
    STK_SIGHT_EMPTY,
    STK_SIGHT_BLOCK,
} StkSightState;

typedef struct {
    StkSightState state;
    double since; /* when it was first seen so; being hidden in between does not count */
    /* The rest is of the block. */
    double last_seen;
    bool fresh; /* `evidence` is from this very frame */
    StkEvidence evidence;
    StkQuad end;
    float slide; /* outwards, in widths */
    bool seated; /* it lies where a block at rest would, not in the air above */
} StkSlotView;

typedef struct {
    double time;
    double calm_for; /* seconds since anything moved near the tower */
    bool untouched;
    double resumed; /* when the view last came back, after being lost or frozen */
    StkSlotView slots[STK_MAX_LAYERS][STK_SLOTS];
} StkSights;

#endif

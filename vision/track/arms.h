/* What reaches for the tower. An arm is anything foreign that comes in from afar, so
 * the colour of skin and sleeves plays no part. */
#ifndef STACKO_VISION_TRACK_ARMS_H
#define STACKO_VISION_TRACK_ARMS_H

#include "vision/track/stage.h"

typedef struct {
    float distances[STK_STAGE_CELLS]; /* from the tower's silhouette, in block widths */
    uint8_t upper[STK_STAGE_CELLS];   /* in or next to its top layers */
    uint8_t foreign[STK_STAGE_CELLS]; /* the stage's, tidied, and outside the silhouette */
    float middle;                     /* the column of its axis */
    float cells_per_width;
} StkArms;

typedef struct {
    float motion;     /* the share of the tower that moves: a fall starts as a burst of it */
    float novelty;    /* the share of its top layers that is unlike the backdrop */
    float litter;     /* foreign things around it that are no arm, in square block widths */
    bool stirring;    /* something moves on or near the tower */
    bool touched;     /* something foreign lies against it */
    bool top_reached; /* by an arm */
    int hands;        /* separate arms that end at the tower */
} StkActivity;

/* `hull` holds the corners of the tower's top, of the underside of its top layers, and of its
 * base, in the view; `width` is a block's, in pixels. */
void stk_arms_outline(StkArms *arms, const StkStage *stage, const StkQuad hull[3], float width);

/* Also tells the stage which of its foreign cells are worth waiting for. */
StkActivity stk_arms_measure(StkArms *arms, StkStage *stage);

#endif

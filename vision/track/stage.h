/* A small, steadied picture of the tower's surroundings: what moves there, and what is new. */
#ifndef STACKO_VISION_TRACK_STAGE_H
#define STACKO_VISION_TRACK_STAGE_H

#include "vision/image/sampler.h"

enum {
    STK_STAGE_WIDTH = 64,
    STK_STAGE_HEIGHT = 72,
    STK_STAGE_CELLS = STK_STAGE_WIDTH * STK_STAGE_HEIGHT,
};

/* Seconds for which a foreign thing must keep still before it counts as part of the backdrop. */
enum {
    STK_SETTLE_SOON = 0,
    STK_SETTLE_USUALLY = 3,
    STK_SETTLE_LATE = 20
};

typedef struct {
    StkPatch area; /* in the view */
    StkRgb now[STK_STAGE_CELLS];
    StkRgb before[STK_STAGE_CELLS];
    StkRgb backdrop[STK_STAGE_CELLS]; /* the scene with nobody in it, under its first light */
    StkRgb gains;                     /* from that light to the present one */
    StkRgb trusted_gains;             /* as they last were when nothing was being held */
    float still_for[STK_STAGE_CELLS]; /* seconds */
    float edges[STK_STAGE_CELLS];     /* the backdrop's contrast with its neighbours */
    uint8_t visible[STK_STAGE_CELLS]; /* inside the frame */
    uint8_t moving[STK_STAGE_CELLS];
    uint8_t foreign[STK_STAGE_CELLS];  /* unlike the backdrop, and not merely in shadow */
    uint8_t patience[STK_STAGE_CELLS]; /* one of STK_SETTLE_* */
    float steady_for;                  /* seconds since the camera last moved */
    bool shaken;                       /* the camera moved since the last update */
    int updates;
} StkStage;

/* Starts afresh around `centre`, with square cells of `cell` pixels. */
void stk_stage_begin(StkStage *stage, const StkView *view, StkPoint centre, float cell);

/* Takes in a new frame, `elapsed` seconds on, and moves the view's pose with the camera. Whatever
 * stays still becomes part of the backdrop, unless `hold` is set. */
void stk_stage_update(StkStage *stage, StkView *view, float elapsed, bool hold);

/* Whether this is still the same scene, under much the same light. */
bool stk_stage_is_familiar(const StkStage *stage);

/* From the view's coordinates to cells, and to a cell's index (-1 outside the stage). */
StkPoint stk_stage_locate(const StkStage *stage, StkPoint point);
int stk_stage_cell(const StkStage *stage, StkPoint point);

/* Pixels to a cell. */
float stk_stage_cell_size(const StkStage *stage);

#endif

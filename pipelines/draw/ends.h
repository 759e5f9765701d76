/* A contact sheet of a tower's block ends. */
#ifndef STACKO_PIPELINES_DRAW_ENDS_H
#define STACKO_PIPELINES_DRAW_ENDS_H

#include "pipelines/draw/canvas.h"
#include "vision/reading.h"

/* Each slot's end, straightened to 96 by 60 pixels: a column for each slot, and a row for each
 * layer, with layer 1 first. `reading` has at least one layer. */
StkCanvas *stk_draw_ends(const StkFrame *frame, const StkReading *reading);

#endif

/* Which cells of a grid the tower's own blocks fill. What shows through its gaps is left out. */
#ifndef STACKO_VISION_TRACK_SILHOUETTE_H
#define STACKO_VISION_TRACK_SILHOUETTE_H

#include "vision/detect/survey.h"
#include "vision/image/grid.h"

/* The highest layer that holds a block, counted from 0. */
int stk_top_layer(const StkSurvey *survey);

/* The lowest layer that can be seen: from above, the top hides the rest. */
int stk_lowest_layer(const StkSurvey *survey);

/* Sets each cell that lies at least `inset` cells inside `polygon` to `value`. */
void stk_fill_polygon(const StkGrid *grid, const StkPolygon *polygon, float inset, uint8_t value,
                      uint8_t *cells);

/* Gives each cell the highest layer that fills it, counted from 1, or else 0. */
void stk_draw_silhouette(const StkGrid *grid, const StkSurvey *survey, float inset, uint8_t *cells);

#endif

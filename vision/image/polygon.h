/* Convex outlines, and the pixels inside them. */
#ifndef STACKO_VISION_IMAGE_POLYGON_H
#define STACKO_VISION_IMAGE_POLYGON_H

#include <stdbool.h>

#include "vision/image/vector.h"

enum {
    STK_POLYGON_CORNERS = 8
};

typedef struct {
    StkPoint corners[STK_POLYGON_CORNERS + 1]; /* clockwise; the first stands again at the end */
    int count;
    StkBox box;
} StkPolygon;

/* The convex hull of up to STK_POLYGON_CORNERS points. */
StkPolygon stk_polygon_around(const StkPoint *points, int count);

/* Whether `point` lies at least `inset` inside it. A negative inset reaches outside. */
bool stk_polygon_contains(const StkPolygon *polygon, StkPoint point, float inset);

/* Narrows `left` to `right` to the part of row `y` of which that holds; they cross if none does. */
void stk_polygon_clip_row(const StkPolygon *polygon, float y, float inset, float *left,
                          float *right);

#endif

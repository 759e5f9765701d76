/* Points and quadrilaterals in a picture. Pixel centres lie on whole numbers. */
#ifndef STACKO_VISION_GEOMETRY_H
#define STACKO_VISION_GEOMETRY_H

typedef struct {
    float x;
    float y;
} StkPoint;

/* Corners clockwise from the top left. */
typedef struct {
    StkPoint corners[4];
} StkQuad;

typedef struct {
    float left;
    float top;
    float right;
    float bottom;
} StkBox;

#endif

/* The little of OpenCV that vision uses, for C. No exception escapes: failure is `false`. */
#ifndef STACKO_VISION_IMAGE_OPENCV_C_H
#define STACKO_VISION_IMAGE_OPENCV_C_H

#include <stdbool.h>
#include <stdint.h>

#include "vision/geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Tightly packed rows of 8-bit pixels. */
typedef struct {
    uint8_t *pixels;
    int width;
    int height;
    int channels;
} StkCvImage;

/* Solves `matrix` x = `values` in place, for a symmetric, positive definite matrix of `size` rows,
 * fewer than 100, which it destroys. Allocates nothing. */
bool stk_cv_solve(double *matrix, double *values, int size);

/* `colour` is 0xRRGGBB; on an image of one channel, its red is used. */
bool stk_cv_fill_hull(StkCvImage image, const StkPoint *points, int count, uint32_t colour);
bool stk_cv_draw_quad(StkCvImage image, StkQuad quad, uint32_t colour);
bool stk_cv_draw_text(StkCvImage image, StkPoint start, const char *text, uint32_t colour);

/* Gives each zero pixel of a one-channel `mask` 0, and the others their distance from one. */
bool stk_cv_distances(StkCvImage mask, float *distances);

#ifdef __cplusplus
}
#endif

#endif

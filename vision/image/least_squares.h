/* Small linear least-squares problems, gathered one equation at a time. */
#ifndef STACKO_VISION_IMAGE_LEAST_SQUARES_H
#define STACKO_VISION_IMAGE_LEAST_SQUARES_H

#include <stdbool.h>

enum {
    STK_MOST_UNKNOWNS = 11
};

/* Set `size`, and zero the rest. */
typedef struct {
    int size;
    double matrix[STK_MOST_UNKNOWNS * STK_MOST_UNKNOWNS];
    double values[STK_MOST_UNKNOWNS];
} StkLeastSquares;

/* Asks that `slopes` . unknowns be `target`. */
void stk_least_squares_add(StkLeastSquares *problem, const float *slopes, float target,
                           float weight);

/* Asks that one unknown be `target`, give or take `spread`. */
void stk_least_squares_expect(StkLeastSquares *problem, int unknown, float target, float spread);

/* Uses the problem up. Returns false, and leaves `unknowns` alone, if it has no one answer. */
bool stk_least_squares_solve(StkLeastSquares *problem, float *unknowns);

#endif

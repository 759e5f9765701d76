#include "vision/image/least_squares.h"

#include <math.h>

#include "vision/image/opencv_c.h"

void stk_least_squares_add(StkLeastSquares *problem, const float *slopes, float target,
                           float weight)
{
    for (int row = 0; row < problem->size; row++) {
        double weighted = (double)slopes[row] * weight;
        for (int column = 0; column < problem->size; column++)
            problem->matrix[row * problem->size + column] += weighted * slopes[column];
        problem->values[row] += weighted * target;
    }
}

void stk_least_squares_expect(StkLeastSquares *problem, int unknown, float target, float spread)
{
    double weight = 1 / ((double)spread * spread);
    problem->matrix[unknown * problem->size + unknown] += weight;
    problem->values[unknown] += weight * target;
}

bool stk_least_squares_solve(StkLeastSquares *problem, float *unknowns)
{
    if (!stk_cv_solve(problem->matrix, problem->values, problem->size))
        return false;
    for (int i = 0; i < problem->size; i++)
        if (!isfinite(problem->values[i]))
            return false;
    for (int i = 0; i < problem->size; i++)
        unknowns[i] = (float)problem->values[i];
    return true;
}

#include "referee/fusion/motion_sync.h"

#include <math.h>
#include <stdlib.h>

/* In steps. */
enum {
    SMOOTHING = 1,       /* to each side; frames do not fall on the steps */
    BACKGROUND = 20,     /* to each side: longer than a reach, and shorter than a move */
    LEAST_OVERLAP = 100, /* two moves */
    PEAK_WIDTH = 10,
    LEAST_LIVELY = 40, /* in bursts: about three moves */
};

/* A share of the picture that noise alone changes. */
static const float STILL = 0.002F;
/* The logarithm of a burst over its background. */
static const float LEAST_BURST = 0.4F;
/* On rendered games, two views of one correlate by 0.6 or more, with the best shift 1.7 times as
 * significant as the next. Different games reach 0.4 and 1.4. */
static const double LEAST_CORRELATION = 0.5;
static const double LEAST_LEAD = 1.4;

static float mean_around(const float *values, int count, int middle, int reach)
{
    float sum = 0;
    for (int i = middle - reach; i <= middle + reach; i++)
        sum += values[CLAMP(i, 0, count - 1)];
    return sum / (float)(2 * reach + 1);
}

/* The logarithm makes an arm count alike near the lens and far from it. Free with g_free(). */
static float *bursts_of(const GArray *motion)
{
    int count = (int)motion->len;
    g_autofree float *levels = g_new0(float, count);
    for (int i = 0; i < count; i++)
        levels[i] = logf(g_array_index(motion, float, i) + STILL);
    float *bursts = g_new0(float, count);
    for (int i = 0; i < count; i++)
        bursts[i] =
            mean_around(levels, count, i, SMOOTHING) - mean_around(levels, count, i, BACKGROUND);
    return bursts;
}

static double correlation(const float *a, const float *b, int count)
{
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int i = 0; i < count; i++) {
        ab += a[i] * b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
    }
    return aa > 0 && bb > 0 ? ab / sqrt(aa * bb) : 0;
}

static bool is_lively(const float *bursts, int count)
{
    int lively = 0;
    for (int i = 0; i < count; i++)
        lively += bursts[i] > LEAST_BURST;
    return lively >= LEAST_LIVELY;
}

StkMotionMatch stk_sync_by_motion(const StkWatched *first, const StkWatched *second,
                                  double most_apart, double *shift)
{
    if (!first->motion || !second->motion)
        return STK_MOTION_UNTOLD;
    g_autofree float *a = bursts_of(first->motion);
    g_autofree float *b = bursts_of(second->motion);
    int lowest = (int)lround((second->start - first->start - most_apart) / STK_MOTION_STEP);
    int count = 2 * (int)lround(most_apart / STK_MOTION_STEP) + 1;
    g_autofree double *significance = g_new0(double, count);
    int best = 0;
    double best_correlation = 0;
    for (int i = 0; i < count; i++) {
        int lag = lowest + i;
        int from = MAX(lag, 0);
        int overlap = MIN((int)first->motion->len, (int)second->motion->len + lag) - from;
        if (overlap < LEAST_OVERLAP)
            continue;
        double r = correlation(a + from, b + from - lag, overlap);
        significance[i] = r * sqrt(overlap);
        if (significance[i] >= significance[best]) {
            best = i;
            best_correlation = r;
        }
    }
    if (best_correlation < LEAST_CORRELATION)
        return is_lively(a, (int)first->motion->len) && is_lively(b, (int)second->motion->len)
                   ? STK_MOTION_DIFFERS
                   : STK_MOTION_UNTOLD;
    for (int i = 0; i < count; i++)
        if (abs(i - best) > PEAK_WIDTH && LEAST_LEAD * significance[i] > significance[best])
            return STK_MOTION_UNTOLD;
    *shift = (lowest + best) * STK_MOTION_STEP + first->start - second->start;
    return STK_MOTION_MATCHES;
}

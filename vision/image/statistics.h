/* Summaries of a few numbers. */
#ifndef STACKO_VISION_IMAGE_STATISTICS_H
#define STACKO_VISION_IMAGE_STATISTICS_H

/* The value that `share` of them lie below; 0 if there are none. Reorders `values`. */
float stk_quantile(float *values, int count, float share);
float stk_median(float *values, int count);

/* `count` is at least 1. */
int stk_index_of_highest(const float *values, int count);

#endif

#include "vision/image/statistics.h"

/* Hoare's selection: qsort() would allocate, and this runs on every frame. */
float stk_quantile(float *values, int count, float share)
{
    if (count == 0)
        return 0;
    int wanted = (int)((float)(count - 1) * share + 0.5F);
    for (int low = 0, high = count - 1; low < high;) {
        float pivot = values[wanted];
        int left = low;
        int right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (pivot < values[right])
                right--;
            if (left <= right) {
                float swapped = values[left];
                values[left++] = values[right];
                values[right--] = swapped;
            }
        }
        low = right < wanted ? left : low;
        high = wanted < left ? right : high;
    }
    return values[wanted];
}

float stk_median(float *values, int count)
{
    return stk_quantile(values, count, 0.5F);
}

int stk_index_of_highest(const float *values, int count)
{
    int highest = 0;
    for (int i = 1; i < count; i++)
        if (values[i] > values[highest])
            highest = i;
    return highest;
}

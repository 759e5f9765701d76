#include "vision/frame.h"

StkFrame stk_frame_from_rgb(const uint8_t *pixels, int width, int height, int stride, int step)
{
    StkFrame frame = {.width = width, .height = height, .matrix = STK_MATRIX_RGB};
    for (int c = 0; c < 3; c++)
        frame.components[c] = (StkComponent){.data = pixels + c, .stride = stride, .step = step};
    return frame;
}

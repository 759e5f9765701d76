#include "vision/frame.h"

StkFrame stk_frame_from_rgb(const uint8_t *pixels, int width, int height, int stride, int step)
{
    if (!pixels)
        return (StkFrame){0};
    StkFrame frame = {.width = width, .height = height, .matrix = STK_MATRIX_RGB};
    for (int c = 0; c < 3; c++)
        frame.components[c] = (StkComponent){.data = pixels + c, .stride = stride, .step = step};
    return frame;
}

bool stk_frame_is_usable(const StkFrame *frame)
{
    return frame && frame->width > 0 && frame->height > 0 && frame->components[0].data &&
           frame->components[1].data && frame->components[2].data;
}

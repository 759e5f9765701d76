#include "vision/track/tripwire.h"

#include <stdlib.h>

enum {
    SIDE = STK_TRIPWIRE_SIDE
};
enum {
    CHANGE = 14,
    LEAST_CHANGED = 4
}; /* levels of 255, and pixels; noise rarely makes both */

StkTripwire stk_tripwire_lay(const StkView *view, StkPatch area)
{
    const StkFrame *frame = view->frame;
    const StkComponent *plane = &frame->components[frame->matrix == STK_MATRIX_RGB ? 1 : 0];
    StkTripwire wire;
    area = stk_patch_within(view->pose, area);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            StkPoint at = stk_patch_point(area, (float)(2 * column + 1) / SIDE - 1,
                                          (float)(2 * row + 1) / SIDE - 1);
            int x = (int)stk_clamp(at.x, 0, (float)(frame->width - 1));
            int y = (int)stk_clamp(at.y, 0, (float)(frame->height - 1));
            wire.pixels[row][column] = plane->data[y * plane->stride + x * plane->step];
        }
    }
    return wire;
}

bool stk_tripwire_differs(const StkTripwire *a, const StkTripwire *b)
{
    int changed = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            changed += abs(a->pixels[row][column] - b->pixels[row][column]) > CHANGE;
    return changed >= LEAST_CHANGED;
}

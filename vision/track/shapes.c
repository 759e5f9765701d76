#include "vision/track/shapes.h"

enum {
    WIDTH = STK_STAGE_WIDTH,
    HEIGHT = STK_STAGE_HEIGHT,
    CELLS = STK_STAGE_CELLS
};

/* Sets the cells that have none of `in` around them. Done twice, that is a closing. */
static void grow_and_invert(const uint8_t *restrict in, uint8_t *restrict out)
{
    for (int y = 0; y < HEIGHT; y++) {
        const uint8_t *above = &in[(y > 0 ? y - 1 : y) * WIDTH];
        const uint8_t *below = &in[(y < HEIGHT - 1 ? y + 1 : y) * WIDTH];
        uint8_t columns[WIDTH + 2] = {0};
        for (int x = 0; x < WIDTH; x++)
            columns[x + 1] = above[x] | in[y * WIDTH + x] | below[x];
        for (int x = 0; x < WIDTH; x++)
            out[y * WIDTH + x] = (columns[x] | columns[x + 1] | columns[x + 2]) ^ 1;
    }
}

void stk_mask_close(const uint8_t *mask, uint8_t *closed)
{
    uint8_t clear[CELLS];
    grow_and_invert(mask, clear);
    grow_and_invert(clear, closed);
}

void stk_mask_take_shape(uint8_t *mask, int start, StkShape *shape)
{
    shape->cells[0] = (int16_t)start;
    shape->count = 1;
    mask[start] = 0;
    for (int next = 0; next < shape->count; next++) {
        for (int place = 0; place < 9; place++) {
            int other = stk_cell_around(shape->cells[next], place);
            if (other >= 0 && mask[other]) {
                mask[other] = 0;
                shape->cells[shape->count++] = (int16_t)other;
            }
        }
    }
}

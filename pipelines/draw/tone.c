#include "pipelines/draw/tone.h"

#include <math.h>

#include "vision/image/colour_space.h"

/* Converting a colour takes six powers, and a video has few colours. So each is converted once, to
 * seven bits a component: a step too fine to see under a video's own noise. */
enum {
    BITS = 7,
    KNOWN = 1 << 24, /* above the three components of a table entry */
};

struct StkToneMap {
    StkTransfer transfer;
    guint32 table[1 << (3 * BITS)];
};

StkToneMap *stk_tone_map_new(StkTransfer transfer)
{
    StkToneMap *map = g_new0(StkToneMap, 1);
    map->transfer = transfer;
    return map;
}

static guint32 to_byte(float share)
{
    return (guint32)lroundf(255 * share);
}

static guint32 look_up(StkToneMap *map, guint32 pixel)
{
    guint32 red = (pixel >> 16) & 0xff;
    guint32 green = (pixel >> 8) & 0xff;
    guint32 blue = pixel & 0xff;
    guint32 *entry = &map->table[(red >> 1) << (2 * BITS) | (green >> 1) << BITS | blue >> 1];
    if (!*entry) {
        StkFrame format = {.matrix = STK_MATRIX_RGB, .transfer = map->transfer};
        StkRgb rgb;
        stk_components_to_rgb(&format, &(float){(float)red}, &(float){(float)green},
                              &(float){(float)blue}, 1, &rgb);
        *entry = KNOWN | to_byte(rgb.r) << 16 | to_byte(rgb.g) << 8 | to_byte(rgb.b);
    }
    return *entry;
}

void stk_tone_map_apply(StkToneMap *map, StkCanvas *canvas)
{
    int width = cairo_image_surface_get_width(canvas);
    guint8 *row = cairo_image_surface_get_data(canvas);
    for (int y = 0; y < cairo_image_surface_get_height(canvas); y++) {
        guint32 *pixels = (guint32 *)row;
        for (int x = 0; x < width; x++)
            pixels[x] = look_up(map, pixels[x]);
        row += cairo_image_surface_get_stride(canvas);
    }
    cairo_surface_mark_dirty(canvas);
}

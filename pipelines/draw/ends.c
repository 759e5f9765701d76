#include "pipelines/draw/ends.h"

#include "vision/image/sampler.h"

enum {
    WIDTH = 96,
    HEIGHT = 60,
};

static guint32 byte_of(float channel)
{
    return (guint32)lroundf(stk_clamp(channel, 0, 1) * UINT8_MAX);
}

StkCanvas *stk_draw_ends(const StkFrame *frame, const StkReading *reading)
{
    StkCanvas *sheet = cairo_image_surface_create(CAIRO_FORMAT_RGB24, STK_SLOTS * WIDTH,
                                                  reading->tower.layers * HEIGHT);
    guint32 *data = (guint32 *)cairo_image_surface_get_data(sheet);
    const int stride = cairo_image_surface_get_stride(sheet) / (int)sizeof *data;
    const StkView view = stk_view_of(frame);
    g_autofree StkRgb *pixels = g_new(StkRgb, WIDTH * HEIGHT);
    for (int layer = 0; layer < reading->tower.layers && data; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkPatch end = stk_quad_patch(&reading->ends[layer][slot]);
            end.across = stk_scale(end.across, reading->mirrored ? -1 : 1);
            stk_sample(&view, end, WIDTH, HEIGHT, pixels);
            for (int i = 0; i < WIDTH * HEIGHT; i++)
                data[(layer * HEIGHT + i / WIDTH) * stride + slot * WIDTH + i % WIDTH] =
                    byte_of(pixels[i].r) << 16 | byte_of(pixels[i].g) << 8 | byte_of(pixels[i].b);
        }
    }
    cairo_surface_mark_dirty(sheet);
    return sheet;
}

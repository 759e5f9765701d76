#include "pipelines/draw/tone.h"

#include <math.h>

enum {
    LEVELS = 256,
    LIGHT_STEPS = 4096
};

static const float BT2020_TO_BT709[3][3] = {
    {1.6605F, -0.5876F, -0.0728F},
    {-0.1246F, 1.1329F, -0.0083F},
    {-0.0182F, -0.1006F, 1.1187F},
};

/* Both curves are those of ITU-R BT.2100, and give 1 for the white of a sheet of paper. */

static double hlg_to_light(double signal)
{
    double scene =
        signal <= 0.5 ? signal * signal / 3 : (exp((signal - 0.55991) / 0.17883) + 0.28467) / 12;
    return pow(scene / 0.265, 1.2);
}

static double pq_to_light(double signal)
{
    double power = pow(signal, 1 / 78.84375);
    return pow(fmax(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power), 1 / 0.1593018) / 0.0203;
}

static guint32 convert(guint32 pixel, const float light[LEVELS], const guint8 level[LIGHT_STEPS])
{
    float r = light[(pixel >> 16) & 0xff];
    float g = light[(pixel >> 8) & 0xff];
    float b = light[pixel & 0xff];
    guint32 result = 0;
    for (int c = 0; c < 3; c++) {
        const float *row = BT2020_TO_BT709[c];
        int step = (int)((row[0] * r + row[1] * g + row[2] * b) * (LIGHT_STEPS - 1));
        result = result << 8 | level[CLAMP(step, 0, LIGHT_STEPS - 1)];
    }
    return result;
}

void stk_tone_map(StkCanvas *canvas, StkTransfer transfer)
{
    if (transfer == STK_TRANSFER_SDR)
        return;
    float light[LEVELS];
    for (int i = 0; i < LEVELS; i++)
        light[i] = (float)(transfer == STK_TRANSFER_HLG ? hlg_to_light : pq_to_light)(i / 255.0);
    guint8 level[LIGHT_STEPS];
    for (int i = 0; i < LIGHT_STEPS; i++)
        level[i] = (guint8)lround(255 * pow(i / (LIGHT_STEPS - 1.0), 1 / 2.4));

    int width = cairo_image_surface_get_width(canvas);
    guint8 *row = cairo_image_surface_get_data(canvas);
    for (int y = 0; y < cairo_image_surface_get_height(canvas); y++) {
        guint32 *pixels = (guint32 *)row;
        for (int x = 0; x < width; x++)
            pixels[x] = convert(pixels[x], light, level);
        row += cairo_image_surface_get_stride(canvas);
    }
    cairo_surface_mark_dirty(canvas);
}

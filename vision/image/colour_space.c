#include "vision/image/colour_space.h"

#include "vision/image/sampler.h"

/* The shares of red and blue in luma. */
static const struct {
    float red;
    float blue;
} LUMA_SHARES[] = {
    [STK_MATRIX_BT601] = {0.299F, 0.114F},
    [STK_MATRIX_BT709] = {0.2126F, 0.0722F},
    [STK_MATRIX_BT2020] = {0.2627F, 0.0593F},
};

/* Both HDR curves give light as a share of paper white (BT.2408: HLG 75%, or 203 cd/m2). */
static float hlg_light(float signal)
{
    const float paper_white = 0.265F;
    float scene = signal <= 0.5F ? signal * signal / 3
                                 : (expf((signal - 0.55991073F) / 0.17883277F) + 0.28466892F) / 12;
    return powf(scene / paper_white, 1.2F);
}

static float pq_light(float signal)
{
    const float paper_white = 203.0F / 10000;
    float root = powf(signal, 1 / 78.84375F);
    float ratio = stk_max(root - 0.8359375F, 0) / (18.8515625F - 18.6875F * root);
    return powf(ratio, 1 / 0.15930176F) / paper_white;
}

static float encode(float light)
{
    return powf(stk_clamp(light, 0, 1), 1 / 2.4F);
}

static StkRgb from_hdr(StkRgb signal, StkTransfer transfer)
{
    float (*light)(float) = transfer == STK_TRANSFER_HLG ? hlg_light : pq_light;
    float r = light(signal.r);
    float g = light(signal.g);
    float b = light(signal.b);
    /* BT.2020 primaries to BT.709 */
    return (StkRgb){encode(1.6605F * r - 0.5876F * g - 0.0728F * b),
                    encode(-0.1246F * r + 1.1329F * g - 0.0083F * b),
                    encode(-0.0182F * r - 0.1006F * g + 1.1187F * b)};
}

static void from_yuv(const StkFrame *frame, const float *restrict luma, const float *restrict cb,
                     const float *restrict cr, int count, StkRgb *restrict out)
{
    float red = LUMA_SHARES[frame->matrix].red;
    float blue = LUMA_SHARES[frame->matrix].blue;
    float black = frame->full_range ? 0 : 16;
    float luma_gain = frame->full_range ? 1.0F / 255 : 1.0F / 219;
    float chroma_gain = frame->full_range ? 2.0F / 255 : 2.0F / 224;
    float to_green = 1 / (1 - red - blue);
    for (int i = 0; i < count; i++) {
        float y = (luma[i] - black) * luma_gain;
        float r = y + (cr[i] - 128) * chroma_gain * (1 - red);
        float b = y + (cb[i] - 128) * chroma_gain * (1 - blue);
        float g = (y - red * r - blue * b) * to_green;
        out[i] = (StkRgb){stk_clamp(r, 0, 1), stk_clamp(g, 0, 1), stk_clamp(b, 0, 1)};
    }
}

void stk_components_to_rgb(const StkFrame *frame, const float *first, const float *second,
                           const float *third, int count, StkRgb *out)
{
    if (frame->matrix == STK_MATRIX_RGB) {
        for (int i = 0; i < count; i++)
            out[i] = (StkRgb){first[i] / 255, second[i] / 255, third[i] / 255};
    } else {
        from_yuv(frame, first, second, third, count, out);
    }
    for (int i = 0; i < count && frame->transfer != STK_TRANSFER_SDR; i++)
        out[i] = from_hdr(out[i], frame->transfer);
}

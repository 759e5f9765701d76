#include "vision/nn/float_layer.h"

#include <stdbool.h>
#include <stddef.h>

#include "vision/image/vector.h"

#ifdef __x86_64__
enum {
    LANES = 8
};
#else
enum {
    LANES = 4
};
#endif

/* A tile of 6 pixels by 16 outputs fills the vector registers of both AVX2 and NEON. */
enum {
    TILE_PIXELS = 6,
    TILE_OUTPUTS = 16,
    TILE_VECTORS = TILE_OUTPUTS / LANES,
    MOST_CHANNELS = 128,
};

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

typedef struct {
    int x[TILE_PIXELS]; /* of the kernel's top left tap */
    int y[TILE_PIXELS];
    Vector sums[TILE_PIXELS][TILE_VECTORS];
} Tile;

STK_INLINE void add_tap(Tile *tile, const StkLayer *layer, StkTensor in, int row, int column,
                        const float *weights)
{
    static const float outside[MOST_CHANNELS];
    const float *pixels[TILE_PIXELS];
    for (int p = 0; p < TILE_PIXELS; p++) {
        int x = tile->x[p] + column * layer->dilation;
        int y = tile->y[p] + row * layer->dilation;
        bool inside = (unsigned)x < (unsigned)in.width && (unsigned)y < (unsigned)in.height;
        pixels[p] = inside ? &in.values[(ptrdiff_t)(y * in.width + x) * layer->inputs] : outside;
    }
    for (int input = 0; input < layer->inputs; input++, weights += layer->outputs)
        for (int p = 0; p < TILE_PIXELS; p++)
            for (int v = 0; v < TILE_VECTORS; v++)
                tile->sums[p][v] += pixels[p][input] * ((const Vector *)weights)[v];
}

/* Computes TILE_OUTPUTS channels from `channel` on, for TILE_PIXELS pixels from `first` on. */
STK_INLINE void convolve_tile(const StkLayer *layer, StkTensor in, StkTensor out, int first,
                              int channel)
{
    Tile tile;
    for (int p = 0; p < TILE_PIXELS; p++) {
        tile.x[p] = (first + p) % out.width * layer->stride - layer->padding;
        tile.y[p] = (first + p) / out.width * layer->stride - layer->padding;
        for (int v = 0; v < TILE_VECTORS; v++)
            tile.sums[p][v] = ((const Vector *)&layer->values[channel])[v];
    }
    const float *weights = &layer->values[layer->outputs + channel];
    for (int row = 0; row < layer->rows; row++) {
        for (int column = 0; column < layer->columns; column++) {
            add_tap(&tile, layer, in, row, column, weights);
            weights += (ptrdiff_t)layer->inputs * layer->outputs;
        }
    }
    for (int p = 0; p < TILE_PIXELS; p++) {
        if (first + p >= out.width * out.height)
            continue;
        Vector *target = (Vector *)&out.values[(ptrdiff_t)(first + p) * layer->outputs + channel];
        for (int v = 0; v < TILE_VECTORS; v++)
            target[v] = tile.sums[p][v];
    }
}

STK_INLINE void convolve(const StkLayer *layer, StkTensor in, StkTensor out)
{
    int pixels = out.width * out.height;
    for (int first = 0; first < pixels; first += TILE_PIXELS)
        for (int channel = 0; channel < layer->outputs; channel += TILE_OUTPUTS)
            convolve_tile(layer, in, out, first, channel);
    int count = pixels * layer->outputs;
    if (layer->flags & STK_LAYER_RESIDUAL)
        for (int i = 0; i < count; i++)
            out.values[i] += in.values[i];
    if (layer->flags & STK_LAYER_RELU)
        for (int i = 0; i < count; i++)
            out.values[i] = stk_max(out.values[i], 0);
}

#ifdef __x86_64__
/* Distributions build for the first x86-64, which has a quarter of this speed. */
__attribute__((target("avx2,fma"))) static void convolve_avx2(const StkLayer *layer, StkTensor in,
                                                              StkTensor out)
{
    convolve(layer, in, out);
}
#endif

void stk_float_layer_run(const StkLayer *layer, StkTensor in, StkTensor out)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        convolve_avx2(layer, in, out);
        return;
    }
#endif
    convolve(layer, in, out);
}

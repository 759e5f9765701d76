#include "vision/nn/network.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "vision/image/vector.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights are little-endian");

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

enum {
    RELU = 1,
    RESIDUAL = 2
};

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

/* As training/network.py writes it. The biases follow, then the weights, then the next layer. */
typedef struct {
    int32_t inputs;
    int32_t outputs;
    int32_t rows;
    int32_t columns;
    int32_t stride;
    int32_t dilation;
    int32_t padding;
    int32_t flags;
    float values[];
} Layer;

/* The layers follow. */
struct StkNetwork {
    int32_t layers;
};

typedef struct {
    int x[TILE_PIXELS]; /* of the kernel's top left tap */
    int y[TILE_PIXELS];
    Vector sums[TILE_PIXELS][TILE_VECTORS];
} Tile;

#define INLINE static inline __attribute__((always_inline))

INLINE void add_tap(Tile *tile, const Layer *layer, StkTensor in, int row, int column,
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
INLINE void convolve_tile(const Layer *layer, StkTensor in, StkTensor out, int first, int channel)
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

INLINE void convolve(const Layer *layer, StkTensor in, StkTensor out)
{
    int pixels = out.width * out.height;
    for (int first = 0; first < pixels; first += TILE_PIXELS)
        for (int channel = 0; channel < layer->outputs; channel += TILE_OUTPUTS)
            convolve_tile(layer, in, out, first, channel);
    int count = pixels * layer->outputs;
    if (layer->flags & RESIDUAL)
        for (int i = 0; i < count; i++)
            out.values[i] += in.values[i];
    if (layer->flags & RELU)
        for (int i = 0; i < count; i++)
            out.values[i] = stk_max(out.values[i], 0);
}

#ifdef __x86_64__
/* Distributions build for the first x86-64, which has a quarter of this speed. */
__attribute__((target("avx2,fma"))) static void convolve_avx2(const Layer *layer, StkTensor in,
                                                              StkTensor out)
{
    convolve(layer, in, out);
}
#endif

static void run_layer(const Layer *layer, StkTensor in, StkTensor out)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        convolve_avx2(layer, in, out);
        return;
    }
#endif
    convolve(layer, in, out);
}

static int output_length(const Layer *layer, int input, int kernel)
{
    return (input + 2 * layer->padding - layer->dilation * (kernel - 1) - 1) / layer->stride + 1;
}

StkTensor stk_network_run(const StkNetwork *network, StkTensor input, float *spare)
{
    const Layer *layer = (const Layer *)(network + 1);
    for (int i = 0; i < network->layers; i++) {
        StkTensor output = {spare, output_length(layer, input.width, layer->columns),
                            output_length(layer, input.height, layer->rows)};
        run_layer(layer, input, output);
        spare = input.values;
        input = output;
        int values = layer->outputs * (1 + layer->rows * layer->columns * layer->inputs);
        layer = (const Layer *)&layer->values[values];
    }
    return input;
}

void stk_log_softmax(const float *scores, int count, float *logs)
{
    float highest = scores[0];
    for (int i = 1; i < count; i++)
        highest = stk_max(highest, scores[i]);
    float total = 0;
    for (int i = 0; i < count; i++)
        total += expf(scores[i] - highest);
    for (int i = 0; i < count; i++)
        logs[i] = scores[i] - highest - logf(total);
}

float stk_sigmoid(float score)
{
    return 1 / (1 + expf(-score));
}

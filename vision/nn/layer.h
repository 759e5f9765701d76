/* One convolution, as training/network.py writes it. Private to vision/nn/. */
#ifndef STACKO_VISION_NN_LAYER_H
#define STACKO_VISION_NN_LAYER_H

#include <stdint.h>

#include "vision/nn/network.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights are little-endian");

enum {
    STK_LAYER_RELU = 1,
    STK_LAYER_RESIDUAL = 2,
};

typedef struct {
    int32_t inputs;
    int32_t outputs; /* a multiple of 16 */
    int32_t rows;
    int32_t columns;
    int32_t stride;
    int32_t dilation;
    int32_t padding;
    int32_t flags;
    float values[]; /* the biases, then the weights by row, column, input and output */
} StkLayer;

/* The layers follow one another. */
struct StkNetwork {
    int32_t layers;
};

/* A kernel's parts must end up in the function that is compiled for its instruction set. */
#define STK_INLINE static inline __attribute__((always_inline))

#endif

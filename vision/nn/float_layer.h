/* A convolution in floats, as it was trained. Private to vision/nn/. */
#ifndef STACKO_VISION_NN_FLOAT_LAYER_H
#define STACKO_VISION_NN_FLOAT_LAYER_H

#include "vision/nn/layer.h"

void stk_float_layer_run(const StkLayer *layer, StkTensor in, StkTensor out);

#endif

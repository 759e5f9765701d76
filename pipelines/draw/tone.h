/* HDR pictures in ordinary colours. Shown as they are, they look dull and grey. */
#ifndef STACKO_PIPELINES_DRAW_TONE_H
#define STACKO_PIPELINES_DRAW_TONE_H

#include "pipelines/draw/canvas.h"

typedef struct StkToneMap StkToneMap;

/* For BT.2020 colours under `transfer`. Free with g_free(). */
StkToneMap *stk_tone_map_new(StkTransfer transfer);

void stk_tone_map_apply(StkToneMap *map, StkCanvas *canvas);

#endif

/* HDR pictures in ordinary colours. Shown as they are, they look dull and grey. */
#ifndef STACKO_PIPELINES_DRAW_TONE_H
#define STACKO_PIPELINES_DRAW_TONE_H

#include "pipelines/draw/canvas.h"

/* Converts a canvas that holds BT.2020 colours under `transfer`. Does nothing for SDR. */
void stk_tone_map(StkCanvas *canvas, StkTransfer transfer);

#endif

/* A taught print, made ready for matching. Each glyph becomes the few pictures whose mixtures are
 * that glyph as a camera may see it: moved, stretched, blurred, fattened or partly in shade. */
#ifndef STACKO_VISION_CLASSIFY_STENCIL_H
#define STACKO_VISION_CLASSIFY_STENCIL_H

#include "vision/classify/ink.h"

enum {
    STK_BACKDROPS = 3, /* the plastic's level, and its slope each way */
    STK_STENCIL_MODES = 15,
};

/* The square of a levelled picture's product with a mode is the part that the mode explains. The
 * first mode is the glyph itself. */
typedef struct {
    StkPlate modes[STK_STENCIL_MODES];
} StkStencil;

typedef struct {
    StkPlate focus; /* highest where the glyphs differ; the same either way up */
    StkPlate backdrops[STK_BACKDROPS];
    StkStencil faces[STK_FACE_COUNT]; /* of those that were taught */
} StkStencils;

void stk_stencils_cut(const StkPrint *print, StkStencils *stencils);

/* Weighs `plate` by the focus, takes the backdrop out, and scales it to a length of 1. */
void stk_stencils_level(const StkStencils *stencils, StkPlate *plate);

/* The share of a levelled picture that no mixture of the modes explains, from 0 to 1. */
float stk_stencil_residual(const StkStencil *stencil, const StkPlate *levelled);

#endif

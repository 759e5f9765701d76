/* The colours of this tower under this light, learnt from the tower itself. */
#ifndef STACKO_VISION_CLASSIFY_LIGHTING_H
#define STACKO_VISION_CLASSIFY_LIGHTING_H

#include "vision/classify/end_reader.h"

enum {
    STK_WARMTHS = 17
};

typedef struct {
    StkPalette palette;
    float examples[STK_SIDE_COUNT][STK_COLOUR_COUNT]; /* how many blocks each colour rests on */
    StkCorrection corrections[STK_SIDE_COUNT];
    bool calibrated; /* it began from a profile: the corrections undo more than the white */
    StkRgb profile_white;
    float warmth_misfits[STK_WARMTHS]; /* of bare plastic so far, from cold light to warm */
} StkLighting;

/* A block's colours as one look measured them, and what the block was read as. */
typedef struct {
    StkSide side;
    StkColour colour;
    StkRgb ink;
    StkRgb body;
} StkSwatch;

/* An ordinary set under white light: where learning starts. */
StkLighting stk_lighting_default(void);

/* An ordinary set under light that makes its print `white`. */
StkLighting stk_lighting_under(StkRgb white);

/* Corrects every colour of `palette`, not only its white, towards an ordinary set's. */
StkLighting stk_lighting_from_palette(const StkPalette *palette);

void stk_lighting_learn(StkLighting *lighting, const StkSwatch *swatches, int count);

/* Adds, to `logs`, how well `body` matches each of the colours learnt. */
void stk_lighting_compare(const StkLighting *lighting, StkSide side, StkRgb body,
                          float logs[STK_COLOUR_COUNT]);

/* How far apart two colours of plastic are, whatever the shade and the glare; 1 is about the
 * spread among blocks of one colour. */
float stk_lighting_distance(const StkLighting *lighting, StkSide side, StkRgb a, StkRgb b);

/* Whether one colour may pass for another, with any confidence, under this light. */
bool stk_lighting_is_too_coloured(const StkLighting *lighting);

/* Under such light, leaves nothing in `evidence` sure; with a profile for it, less. */
void stk_lighting_temper(const StkLighting *lighting, StkEvidence *evidence);

/* Whether the colours learnt are those of `palette`, once the colour of the light is allowed for.
 */
bool stk_lighting_agrees(const StkLighting *lighting, const StkPalette *palette);

/* The hue that `body` would have under white light, as a point on the unit circle. */
StkPoint stk_hue(StkRgb white, StkRgb body);

/* What `colour` becomes when the light changes. */
StkRgb stk_relight(StkRgb colour, StkRgb old_white, StkRgb new_white);

StkRgb stk_whitening_gains(StkRgb white);

/* The channel gains that make the print white, on both sides taken together. */
StkRgb stk_lighting_gains(const StkLighting *lighting);

#endif

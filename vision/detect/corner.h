/* A block at the near corner shows its end on one side and its length on the other, in one colour.
 * That ties the two sides' layers together where their geometry cannot. */
#ifndef STACKO_VISION_DETECT_CORNER_H
#define STACKO_VISION_DETECT_CORNER_H

#include "vision/classify/plastic.h"
#include "vision/detect/lattice_fit.h"

/* A picture of the tower, and the colours to expect in it. */
typedef struct {
    const StkView *view;
    StkPlastics plastics;
    StkLens lens;
} StkTowerPicture;

/* How many of the corner's blocks among `ends` go on in their own colour, less those that don't. */
int stk_corner_agreement(const StkTowerPicture *picture, const StkLattice *lattice,
                         const StkPlacedEnd *ends, int count);

/* The same for the ends in layer `top`, whose blocks show their colour all along their upper face.
 */
int stk_top_agreement(const StkTowerPicture *picture, const StkLattice *lattice,
                      const StkPlacedEnd *ends, int count, int top);

#endif

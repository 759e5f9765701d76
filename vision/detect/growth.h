/* Gives marks their slots in a lattice, and the lattice its shape from them, in turns. */
#ifndef STACKO_VISION_DETECT_GROWTH_H
#define STACKO_VISION_DETECT_GROWTH_H

#include "vision/detect/assembly.h"
#include "vision/detect/finder.h"

typedef struct {
    const StkMarks *marks;
    const StkLens *lens; /* see stk_lattice_fit() */
    StkAssembly *assembly;
    bool used[STK_MOST_MARKS];
} StkGrowth;

/* Gives each slot of the lowest `layers` layers at most one mark, the surest pairs first, and
 * renumbers the layers from the lowest that got any. */
void stk_growth_assign(StkGrowth *growth, int layers);

/* Grows the tower up and down from layer 0 of its lattice. */
void stk_growth_grow(StkGrowth *growth);

/* Fits the lattice to the ends as they are numbered, and gives out the marks anew, a few times. */
void stk_growth_settle(StkGrowth *growth);

#endif

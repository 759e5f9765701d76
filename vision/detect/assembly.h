/* Marks that have been given slots in a tower, and how likely a tower they make. */
#ifndef STACKO_VISION_DETECT_ASSEMBLY_H
#define STACKO_VISION_DETECT_ASSEMBLY_H

#include "vision/detect/corner.h"

typedef struct {
    StkLattice lattice;
    StkPlacedEnd ends[STK_MAX_LAYERS * STK_SLOTS];
    int count;
    int layers;
    float score;       /* about the number of ends, less for those that are faint or fit badly */
    int agreement;     /* at the corner, if it is seen from high up; see corner.h */
    int top_agreement; /* likewise; a top that is not the real one is no opening tower's */
    float strain;      /* likewise; see stk_lens_cost() */
} StkAssembly;

int stk_assembly_in_layer(const StkAssembly *assembly, int layer);

/* Checks a steep one against the `picture`, and copies it to `best` if it is the likelier tower. */
void stk_assembly_keep_if_better(const StkTowerPicture *picture, StkAssembly *assembly,
                                 StkAssembly *best);

/* Whether it shows two sides, from high up. */
bool stk_assembly_is_steep(const StkAssembly *assembly);

/* Whether it has the height and the top of a tower that has just been built. */
bool stk_assembly_is_opening(const StkAssembly *assembly);

/* Its `score`, less for all that is unlike a tower. */
float stk_assembly_merit(const StkAssembly *assembly);

/* The size of its ends in pixels, had a steep view not thinned them. */
float stk_assembly_scale(const StkAssembly *assembly);

/* The median size of its ends, in pixels. */
float stk_assembly_end_size(const StkAssembly *assembly);

#endif

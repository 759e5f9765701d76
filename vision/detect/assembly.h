/* Puts marks together into a tower: which of them belong to it, and in which slots. */
#ifndef STACKO_VISION_DETECT_ASSEMBLY_H
#define STACKO_VISION_DETECT_ASSEMBLY_H

#include "vision/detect/finder.h"
#include "vision/detect/lattice_fit.h"

typedef struct {
    StkLattice lattice;
    StkPlacedEnd ends[STK_MAX_LAYERS * STK_SLOTS];
    int count;
    int layers;
    float score; /* about the number of ends, less for those that are faint or fit badly */
} StkAssembly;

/* Finds the best tower among the marks. Returns false if they make none that shows two sides. */
bool stk_assemble(const StkMarks *marks, StkAssembly *best);

/* The same for a tower that shows the ends of one side only, which is taken for its left. */
bool stk_assemble_side(const StkMarks *marks, StkAssembly *best);

/* The median size of its ends, in pixels. */
float stk_assembly_end_size(const StkAssembly *assembly);

#endif

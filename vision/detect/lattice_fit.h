/* Fits a lattice to ends whose slots are known. */
#ifndef STACKO_VISION_DETECT_LATTICE_FIT_H
#define STACKO_VISION_DETECT_LATTICE_FIT_H

#include "vision/detect/lens.h"

typedef struct {
    StkPatch end;
    int layer;
    int slot;
    float score; /* of its mark */
} StkPlacedEnd;

/* Improves the camera, which must be roughly right, and then the layers' shifts and yaws. With a
 * `lens`, which may be NULL, the camera is held near to one that such a lens could be. */
void stk_lattice_fit(StkLattice *lattice, const StkLens *lens, const StkPlacedEnd *ends, int count);

/* Twice the negative log likelihood of a misfit, 0 for none. */
float stk_misfit_cost(StkMisfit misfit);

#endif

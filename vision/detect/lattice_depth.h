/* Completes the lattice of a tower that shows the ends of one side only. */
#ifndef STACKO_VISION_DETECT_LATTICE_DEPTH_H
#define STACKO_VISION_DETECT_LATTICE_DEPTH_H

#include "vision/detect/lattice.h"
#include "vision/image/sampler.h"

/* One side's ends fix only their own plane. This gives the lattice the depth that a camera with an
 * ordinary lens would see. */
void stk_lattice_add_depth(StkLattice *lattice, const StkView *view);

#endif

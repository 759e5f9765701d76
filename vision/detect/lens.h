/* What an ordinary lens and the blocks' proportions say of a lattice, where its ends say too
 * little. */
#ifndef STACKO_VISION_DETECT_LENS_H
#define STACKO_VISION_DETECT_LENS_H

#include "vision/detect/lattice.h"
#include "vision/image/sampler.h"

enum {
    STK_LENS_STRAINS = 5
};

typedef struct {
    StkPoint middle; /* of the picture */
    float focal;     /* pixels */
} StkLens;

StkLens stk_usual_lens(const StkView *view);

/* The lens near `usual` through which `camera` is likeliest to show a tower. */
StkLens stk_lens_fit(StkLens usual, const StkCamera *camera);

/* How far the camera's axes are from right angles and from a block's proportions, each in standard
 * deviations. */
void stk_lens_strains(StkLens lens, const StkCamera *camera, float strains[STK_LENS_STRAINS]);

/* The sum of their squares, through the lens that fits best. */
float stk_lens_cost(StkLens usual, const StkCamera *camera);

/* Gives a camera that looks down, and has no perspective, that of the lens. `at` stays in place. */
void stk_lens_add_perspective(StkLens lens, StkPoint at, StkCamera *camera);

/* One side's ends fix only their own plane. This gives the lattice the depth that a camera with an
 * ordinary lens would see. */
void stk_lattice_add_depth(StkLattice *lattice, const StkView *view);

/* The same for a lens that is known. */
void stk_lattice_complete(StkLattice *lattice, StkLens lens);

#endif

#include "vision/detect/corner.h"

static const float CORE = 0.5F;      /* share of a layer's height that is clear of its neighbours */
static const float FACE_CORE = 0.6F; /* and of an upper face, either way */

static StkColour mean_colour(const StkTowerPicture *picture, StkPatch patch)
{
    enum {
        SAMPLES = 8
    };
    StkRgb samples[SAMPLES];
    patch.down = stk_scale(patch.down, CORE);
    stk_sample(picture->view, patch, SAMPLES, 1, samples);
    StkRgb mean = {0};
    for (int i = 0; i < SAMPLES; i++)
        mean = stk_rgb_mix(mean, samples[i], 1 / (float)(i + 1));
    float margin;
    return stk_plastic_colour(&picture->plastics, mean, &margin);
}

int stk_corner_agreement(const StkTowerPicture *picture, const StkLattice *lattice,
                         const StkPlacedEnd *ends, int count)
{
    int agreement = 0;
    for (const StkPlacedEnd *end = ends; end < ends + count; end++) {
        if (end->slot == 1 || !stk_lattice_is_nearer(lattice, end->layer, end->slot, 1))
            continue;
        StkColour own = mean_colour(picture, end->end);
        StkColour along = mean_colour(picture, stk_lattice_long_side(lattice, end->layer));
        if (own != STK_COLOUR_UNKNOWN && along != STK_COLOUR_UNKNOWN)
            agreement += own == along ? 1 : -1;
    }
    return agreement;
}

int stk_top_agreement(const StkTowerPicture *picture, const StkLattice *lattice,
                      const StkPlacedEnd *ends, int count, int top)
{
    int agreement = 0;
    for (const StkPlacedEnd *end = ends; end < ends + count; end++) {
        if (end->layer != top)
            continue;
        StkColour own = mean_colour(picture, end->end);
        StkPatch face = stk_patch_grown(stk_lattice_top_face(lattice, top, end->slot), FACE_CORE);
        if (own != STK_COLOUR_UNKNOWN)
            agreement +=
                stk_plastic_in_patch(&picture->plastics, picture->view, face) == own ? 1 : -1;
    }
    return agreement;
}

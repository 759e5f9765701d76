#include "vision/detect/assembly.h"

#include "vision/image/statistics.h"

enum {
    LEAST_PER_SIDE = 3,
    LEAST_LAYERS = 3,
};

/* In ends, but for the last. */
static const struct {
    float gap_cost;  /* in a real tower, up to a third of the slots are gaps */
    float opening;   /* in favour of a tower just built, as most are when first seen */
    float agreement; /* for each block that keeps its colour round the corner: as for a mark */
    float strain;    /* for each unit of it; the right lattice has under five */
    float usual_end; /* widths: the size of an end from a corner, at a table's height */
} ASSEMBLY = {
    .gap_cost = 0.3F, .opening = 2, .agreement = 0.6F, .strain = 0.15F, .usual_end = 0.62F};

int stk_assembly_in_layer(const StkAssembly *assembly, int layer)
{
    int count = 0;
    for (int i = 0; i < assembly->count; i++)
        count += assembly->ends[i].layer == layer;
    return count;
}

/* A flat picture of rows of ends fits a lattice too, but not one with two sides at an angle. */
static bool is_tower(const StkAssembly *assembly)
{
    if (assembly->lattice.hidden[STK_RIGHT])
        return assembly->count >= LEAST_PER_SIDE * LEAST_LAYERS;
    int on_left = 0;
    for (int i = 0; i < assembly->count; i++)
        on_left += stk_lattice_side(&assembly->lattice, assembly->ends[i].layer) == STK_LEFT;
    if (on_left < LEAST_PER_SIDE)
        return false;
    float off_corner = stk_lattice_off_corner(&assembly->lattice, (float)assembly->layers / 2);
    return assembly->count - on_left >= LEAST_PER_SIDE && assembly->layers >= LEAST_LAYERS &&
           fabsf(off_corner) < 42;
}

float stk_assembly_end_size(const StkAssembly *assembly)
{
    float sizes[STK_MAX_LAYERS * STK_SLOTS];
    for (int i = 0; i < assembly->count; i++)
        sizes[i] = stk_patch_size(assembly->ends[i].end);
    return stk_median(sizes, assembly->count);
}

bool stk_assembly_is_steep(const StkAssembly *assembly)
{
    return !assembly->lattice.hidden[STK_RIGHT] &&
           stk_lattice_is_steep(&assembly->lattice, (float)assembly->layers / 2);
}

bool stk_assembly_is_opening(const StkAssembly *assembly)
{
    return assembly->layers * STK_SLOTS == STK_FULL_SET && assembly->top_agreement >= -1 &&
           stk_assembly_in_layer(assembly, assembly->layers - 1) >= STK_SLOTS - 1;
}

/* From high up, thin ends are often marked twice, and a lattice of the wrong height fits them all.
 * What gives it away is its corner, or a tower that no game makes. In ends. */
static float implausibility(const StkAssembly *assembly)
{
    const int top = assembly->layers - 1;
    if (!stk_assembly_is_steep(assembly))
        return 0;
    int too_many = stk_clamp_int(assembly->count - STK_FULL_SET, 0, assembly->count);
    return (float)(too_many + STK_SLOTS - stk_assembly_in_layer(assembly, top - 1)) -
           (stk_assembly_is_opening(assembly) ? ASSEMBLY.opening : 0) -
           ASSEMBLY.agreement * (float)assembly->agreement + ASSEMBLY.strain * assembly->strain;
}

/* Gaps count against it, because a lattice with too many layers finds a slot for every mark. */
float stk_assembly_merit(const StkAssembly *assembly)
{
    int layers =
        assembly->lattice.hidden[STK_RIGHT] ? (assembly->layers + 1) / 2 : assembly->layers;
    float gaps = (float)(layers * STK_SLOTS - assembly->count);
    return stk_max(assembly->score - ASSEMBLY.gap_cost * gaps - implausibility(assembly),
                   assembly->score / 4);
}

float stk_assembly_scale(const StkAssembly *assembly)
{
    return stk_assembly_is_steep(assembly)
               ? ASSEMBLY.usual_end *
                     stk_lattice_width(&assembly->lattice, (float)assembly->layers / 2)
               : stk_assembly_end_size(assembly);
}

/* Size counts, because the tower printed on the box is the smaller one. */
static float worth_of(const StkAssembly *assembly)
{
    return is_tower(assembly) ? stk_assembly_merit(assembly) * stk_assembly_scale(assembly) : 0;
}

void stk_assembly_keep_if_better(const StkTowerPicture *picture, StkAssembly *assembly,
                                 StkAssembly *best)
{
    if (assembly->count > 0 && stk_assembly_is_steep(assembly)) {
        assembly->agreement =
            stk_corner_agreement(picture, &assembly->lattice, assembly->ends, assembly->count);
        assembly->top_agreement = stk_top_agreement(picture, &assembly->lattice, assembly->ends,
                                                    assembly->count, assembly->layers - 1);
        assembly->strain = stk_lens_cost(picture->lens, &assembly->lattice.camera);
    }
    if (worth_of(assembly) > worth_of(best))
        *best = *assembly;
}

#include "vision/detect/renumbering.h"

#include <stdlib.h>

#include "vision/detect/growth.h"

enum {
    STRAYS = 6 /* marks; with more above or below, it is a taller tower */
};

/* A stray mark above or below bends the whole fit, so a tower just built is tried without it. */
static void try_as_opening(const StkMarks *marks, const StkTowerPicture *picture,
                           const StkAssembly *taller, StkAssembly *best)
{
    const int layers = STK_FULL_SET / STK_SLOTS;
    for (int lowest = 0; lowest + layers <= taller->layers && taller->layers > layers; lowest++) {
        StkAssembly assembly = *taller;
        StkGrowth growth = {.marks = marks, .lens = &picture->lens, .assembly = &assembly};
        stk_lattice_rebase(&assembly.lattice, lowest);
        stk_growth_assign(&growth, layers);
        if (assembly.count + STRAYS < taller->count)
            continue;
        stk_growth_settle(&growth);
        stk_assembly_keep_if_better(picture, &assembly, best);
    }
}

/* Moves the ends of one side by `offset` rows, and by `shear` rows more with each slot. */
static void try_other_rows(const StkMarks *marks, const StkTowerPicture *picture,
                           StkAssembly assembly, StkSide side, int offset, int shear,
                           StkAssembly *best)
{
    StkGrowth growth = {.marks = marks, .lens = &picture->lens, .assembly = &assembly};
    const int room = 2 * (abs(offset) + abs(shear));
    if (assembly.layers + 2 * room > STK_MAX_LAYERS)
        return;
    for (StkPlacedEnd *end = assembly.ends; end < assembly.ends + assembly.count; end++) {
        bool moves = stk_lattice_side(&assembly.lattice, end->layer) == side;
        end->layer += room + (moves ? 2 * (offset + shear * (end->slot - 1)) : 0);
    }
    stk_lattice_rebase(&assembly.lattice, -room);
    assembly.layers += 2 * room;
    stk_lattice_fit(&assembly.lattice, growth.lens, assembly.ends, assembly.count);
    stk_growth_settle(&growth);
    stk_assembly_keep_if_better(picture, &assembly, best);
    try_as_opening(marks, picture, &assembly, best);
}

/* The side that shows better is numbered rightly more often, and the lens gives the other. */
static void try_from_wider_side(const StkMarks *marks, const StkTowerPicture *picture,
                                StkAssembly wider, StkAssembly *best)
{
    static const float FOCALS[] = {0.72F, 0.85F, 1, 1.18F, 1.4F};
    StkSide thinner =
        stk_lattice_off_corner(&wider.lattice, (float)wider.layers / 2) > 0 ? STK_LEFT : STK_RIGHT;
    int count = 0;
    for (int i = 0; i < wider.count; i++)
        if (stk_lattice_side(&wider.lattice, wider.ends[i].layer) != thinner)
            wider.ends[count++] = wider.ends[i];
    wider.lattice.hidden[thinner] = true;
    stk_lattice_fit(&wider.lattice, NULL, wider.ends, count);
    for (size_t i = 0; i < sizeof FOCALS / sizeof FOCALS[0]; i++) {
        StkAssembly assembly = wider;
        StkGrowth growth = {.marks = marks, .lens = &picture->lens, .assembly = &assembly};
        const StkLens lens = {picture->lens.middle, picture->lens.focal * FOCALS[i]};
        stk_lattice_complete(&assembly.lattice, lens);
        stk_lattice_fit(&assembly.lattice, &lens, wider.ends, count);
        assembly.lattice.hidden[thinner] = false;
        stk_lattice_rebase(&assembly.lattice, -1);
        stk_growth_assign(&growth, assembly.layers + 2);
        stk_growth_settle(&growth);
        stk_assembly_keep_if_better(picture, &assembly, best);
        try_as_opening(marks, picture, &assembly, best);
    }
}

void stk_try_renumbering(const StkMarks *marks, const StkTowerPicture *picture, StkAssembly *best)
{
    try_from_wider_side(marks, picture, *best, best);
    const StkAssembly first = *best;
    for (int side = 0; side < STK_SIDE_COUNT; side++)
        for (int offset = -1; offset <= 1; offset++)
            for (int shear = -1; shear <= 1; shear++)
                try_other_rows(marks, picture, first, (StkSide)side, offset, shear, best);
}

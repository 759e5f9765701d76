#include "vision/detect/growth.h"

#include <stdlib.h>

enum {
    MOST_PAIRS = 4 * STK_MOST_MARKS,
    GROWTH = 3, /* layers reached for at each step; a hand may hide the two between */
    SETTLING_ROUNDS = 3,
};

static const float COST_LIMIT = 19; /* see stk_misfit_cost(); lets in a block that is a width out */

typedef struct {
    int mark;
    int layer;
    int slot;
    float cost;
} Pair;

static int by_cost(const void *a, const void *b)
{
    float difference = ((const Pair *)a)->cost - ((const Pair *)b)->cost;
    return (difference > 0) - (difference < 0);
}

static int list_pairs(const StkGrowth *growth, int layers, Pair *pairs)
{
    const StkLattice *lattice = &growth->assembly->lattice;
    int count = 0;
    for (int place = 0; place < layers * STK_SLOTS; place++) {
        int layer = place / STK_SLOTS;
        int slot = place % STK_SLOTS;
        StkPatch end = stk_lattice_end(lattice, layer, slot, 0);
        float reach = 2 * stk_lattice_yardstick(lattice, layer, slot);
        for (int i = 0; i < growth->marks->count && count < MOST_PAIRS; i++) {
            const StkMark *mark = &growth->marks->ends[i];
            if (mark->side != stk_lattice_side(lattice, layer) ||
                stk_distance(mark->end.centre, end.centre) > reach)
                continue;
            float cost = stk_misfit_cost(stk_lattice_misfit(lattice, layer, slot, mark->end)) +
                         stk_min(-2 * mark->slot_logs[slot], 9) - 2 * logf(mark->score);
            if (cost < COST_LIMIT)
                pairs[count++] = (Pair){i, layer, slot, cost};
        }
    }
    return count;
}

void stk_growth_assign(StkGrowth *growth, int layers)
{
    StkAssembly *assembly = growth->assembly;
    Pair pairs[MOST_PAIRS];
    int count = list_pairs(growth, layers, pairs);
    qsort(pairs, (size_t)count, sizeof(Pair), by_cost);

    bool taken[STK_MAX_LAYERS][STK_SLOTS] = {0};
    int lowest = layers;
    int highest = 0;
    *growth = (StkGrowth){.marks = growth->marks, .lens = growth->lens, .assembly = assembly};
    assembly->count = 0;
    assembly->score = 0;
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        if (growth->used[pair->mark] || taken[pair->layer][pair->slot])
            continue;
        growth->used[pair->mark] = taken[pair->layer][pair->slot] = true;
        const StkMark *mark = &growth->marks->ends[pair->mark];
        assembly->ends[assembly->count++] =
            (StkPlacedEnd){mark->end, pair->layer, pair->slot, mark->score};
        assembly->score += mark->score * (1 - pair->cost / COST_LIMIT);
        lowest = stk_clamp_int(pair->layer, 0, lowest);
        highest = stk_clamp_int(pair->layer, highest, layers);
    }
    assembly->layers = assembly->count ? highest - lowest + 1 : 0;
    stk_lattice_rebase(&assembly->lattice, lowest);
    for (int i = 0; i < assembly->count; i++)
        assembly->ends[i].layer -= lowest;
}

/* A block that sticks far out looks much like one two layers off. Alone, and beyond a layer with
 * no marks, it is the former. */
static void drop_stragglers(StkGrowth *growth)
{
    StkAssembly *assembly = growth->assembly;
    int top = assembly->layers - 1;
    bool below = stk_assembly_in_layer(assembly, 0) == 1 && stk_assembly_in_layer(assembly, 1) == 0;
    bool above =
        stk_assembly_in_layer(assembly, top) == 1 && stk_assembly_in_layer(assembly, top - 1) == 0;
    if (top < 2 * GROWTH || !(below || above) || assembly->lattice.hidden[STK_RIGHT])
        return;
    stk_lattice_rebase(&assembly->lattice, below);
    stk_growth_assign(growth, assembly->layers - below - above);
}

void stk_growth_grow(StkGrowth *growth)
{
    StkAssembly *assembly = growth->assembly;
    assembly->layers = 1;
    assembly->count = 0;
    for (int step = 0, stalled = 0; step < STK_MAX_LAYERS / 2 && stalled < 2; step++) {
        int before = assembly->count;
        int reach = stalled ? GROWTH : stk_clamp_int(step + 1, 1, GROWTH - 1);
        reach = stk_clamp_int(reach, 0, (STK_MAX_LAYERS - assembly->layers) / 2);
        stk_lattice_rebase(&assembly->lattice, -reach);
        stk_growth_assign(growth, assembly->layers + 2 * reach);
        drop_stragglers(growth);
        if (assembly->count == 0)
            return;
        stk_lattice_fit(&assembly->lattice, growth->lens, assembly->ends, assembly->count);
        stalled = assembly->count > before ? 0 : stalled + 1;
    }
}

void stk_growth_settle(StkGrowth *growth)
{
    StkAssembly *assembly = growth->assembly;
    for (int round = 0; round < SETTLING_ROUNDS && assembly->count > 0; round++) {
        stk_lattice_fit(&assembly->lattice, growth->lens, assembly->ends, assembly->count);
        stk_growth_assign(growth, assembly->layers);
    }
}

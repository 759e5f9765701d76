#include "vision/detect/assembly.h"

#include <stdlib.h>

#include "vision/image/statistics.h"

enum {
    SEEDS = 6,
    MOST_PAIRS = 4 * STK_MOST_MARKS,
    GROWTH = 3, /* layers reached for at each step; a hand may hide the two between */
    LEAST_PER_SIDE = 3,
    LEAST_LAYERS = 3,
};

static const struct {
    float usual_depth;   /* layers by which a width of depth shows, from 20 degrees */
    float least_aspect;  /* of an end on the side that faces the camera */
    float gap_cost;      /* ends; in a real tower, up to a third of the slots are gaps */
    float neighbourhood; /* end sizes around a seed: two rows each way */
    float cost_limit;    /* see stk_misfit_cost(); lets in a block that is a width out */
    float used_seed;     /* share of its promise left to a mark that a tower has used */
    float same_end;      /* of half an end, between two marks; neighbours are 2 apart */
} ASSEMBLY = {.usual_depth = 0.6F,
              .least_aspect = 0.9F,
              .gap_cost = 0.3F,
              .neighbourhood = 5,
              .cost_limit = 19,
              .used_seed = 0.4F,
              .same_end = 0.6F};

typedef struct {
    int mark;
    int layer;
    int slot;
    float cost;
} Pair;

/* A tower being grown, up and down from one mark. */
typedef struct {
    const StkMarks *marks;
    StkAssembly *assembly;
    bool used[STK_MOST_MARKS];
} Growth;

static int likeliest_slot(const StkMark *mark)
{
    return stk_index_of_highest(mark->slot_logs, STK_SLOTS);
}

static float neighbourliness(const StkMark *seed, const StkMark *other)
{
    float size = stk_patch_size(seed->end);
    float apart =
        stk_distance(seed->end.centre, other->end.centre) / (ASSEMBLY.neighbourhood * size);
    return apart < 1 ? other->score * (1 - apart * apart) : 0;
}

/* A camera with no perspective, from the shapes of the ends around the seed. Returns how much
 * there is to go by: 0 if they show only one side. */
static float guess_lattice(const StkMarks *marks, const StkMark *seed, bool one_side,
                           StkLattice *lattice)
{
    StkPoint across[STK_SIDE_COUNT] = {0};
    StkPoint down = {0};
    float weights[STK_SIDE_COUNT] = {0};
    for (int i = 0; i < marks->count; i++) {
        const StkMark *mark = &marks->ends[i];
        float weight = neighbourliness(seed, mark);
        across[mark->side] = stk_add(across[mark->side], stk_scale(mark->end.across, weight));
        down = stk_add(down, stk_scale(mark->end.down, weight));
        weights[mark->side] += weight;
    }
    if (one_side) {
        across[STK_RIGHT] = stk_scale(down, -ASSEMBLY.usual_depth);
        weights[STK_RIGHT] = weights[STK_LEFT];
        down = stk_scale(down, 2);
    }
    if (weights[STK_LEFT] <= 0 || weights[STK_RIGHT] <= 0)
        return 0;
    *lattice = (StkLattice){
        .camera.axes = {stk_scale(across[STK_RIGHT], -2 / weights[STK_RIGHT]),
                        stk_scale(across[STK_LEFT], 2 / weights[STK_LEFT]),
                        stk_scale(down, -2 / (weights[STK_LEFT] + weights[STK_RIGHT]))},
        .first_side = seed->side,
        .hidden[STK_RIGHT] = one_side};
    StkPoint guessed = stk_lattice_end(lattice, 0, likeliest_slot(seed), 0).centre;
    lattice->camera.origin = stk_subtract(seed->end.centre, guessed);
    return sqrtf(weights[STK_LEFT] * weights[STK_RIGHT]) * seed->score *
           expf(seed->slot_logs[likeliest_slot(seed)]);
}

static int by_cost(const void *a, const void *b)
{
    float difference = ((const Pair *)a)->cost - ((const Pair *)b)->cost;
    return (difference > 0) - (difference < 0);
}

static int list_pairs(const Growth *growth, int layers, Pair *pairs)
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
            if (cost < ASSEMBLY.cost_limit)
                pairs[count++] = (Pair){i, layer, slot, cost};
        }
    }
    return count;
}

/* Gives each slot of the lowest `layers` layers at most one mark, the surest pairs first, and
 * renumbers the layers from the lowest that got any. */
static void assign(Growth *growth, int layers)
{
    StkAssembly *assembly = growth->assembly;
    Pair pairs[MOST_PAIRS];
    int count = list_pairs(growth, layers, pairs);
    qsort(pairs, (size_t)count, sizeof(Pair), by_cost);

    bool taken[STK_MAX_LAYERS][STK_SLOTS] = {0};
    int lowest = layers;
    int highest = 0;
    *growth = (Growth){.marks = growth->marks, .assembly = assembly};
    assembly->count = 0;
    assembly->score = 0;
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        if (growth->used[pair->mark] || taken[pair->layer][pair->slot])
            continue;
        growth->used[pair->mark] = taken[pair->layer][pair->slot] = true;
        const StkMark *mark = &growth->marks->ends[pair->mark];
        assembly->ends[assembly->count++] =
            (StkPlacedEnd){mark->end, pair->layer, pair->slot, mark->score};
        assembly->score += mark->score * (1 - pair->cost / ASSEMBLY.cost_limit);
        lowest = stk_clamp_int(pair->layer, 0, lowest);
        highest = stk_clamp_int(pair->layer, highest, layers);
    }
    assembly->layers = assembly->count ? highest - lowest + 1 : 0;
    stk_lattice_rebase(&assembly->lattice, lowest);
    for (int i = 0; i < assembly->count; i++)
        assembly->ends[i].layer -= lowest;
}

static int count_in_layer(const StkAssembly *assembly, int layer)
{
    int count = 0;
    for (int i = 0; i < assembly->count; i++)
        count += assembly->ends[i].layer == layer;
    return count;
}

/* A block that sticks far out looks much like one two layers off. Alone, and beyond a layer with
 * no marks, it is the former. */
static void drop_stragglers(Growth *growth)
{
    StkAssembly *assembly = growth->assembly;
    int top = assembly->layers - 1;
    bool below = count_in_layer(assembly, 0) == 1 && count_in_layer(assembly, 1) == 0;
    bool above = count_in_layer(assembly, top) == 1 && count_in_layer(assembly, top - 1) == 0;
    if (top < 2 * GROWTH || !(below || above) || assembly->lattice.hidden[STK_RIGHT])
        return;
    stk_lattice_rebase(&assembly->lattice, below);
    assign(growth, assembly->layers - below - above);
}

static void grow(Growth *growth)
{
    StkAssembly *assembly = growth->assembly;
    assembly->layers = 1;
    assembly->count = 0;
    for (int step = 0, stalled = 0; step < STK_MAX_LAYERS / 2 && stalled < 2; step++) {
        int before = assembly->count;
        int reach = stalled ? GROWTH : stk_clamp_int(step + 1, 1, GROWTH - 1);
        reach = stk_clamp_int(reach, 0, (STK_MAX_LAYERS - assembly->layers) / 2);
        stk_lattice_rebase(&assembly->lattice, -reach);
        assign(growth, assembly->layers + 2 * reach);
        drop_stragglers(growth);
        if (assembly->count == 0)
            return;
        stk_lattice_fit(&assembly->lattice, assembly->ends, assembly->count);
        stalled = assembly->count > before ? 0 : stalled + 1;
    }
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

/* Size counts, because the tower printed on the box is the smaller one. Gaps count against it,
 * because a lattice with too many layers finds a slot for every mark. */
static float worth_of(const StkAssembly *assembly)
{
    if (!is_tower(assembly))
        return 0;
    int layers =
        assembly->lattice.hidden[STK_RIGHT] ? (assembly->layers + 1) / 2 : assembly->layers;
    float gaps = (float)(layers * STK_SLOTS - assembly->count);
    return stk_max(assembly->score - ASSEMBLY.gap_cost * gaps, assembly->score / 4) *
           stk_assembly_end_size(assembly);
}

/* Grows a tower from `first`, and keeps it in `best` if it is better. Marks that it uses lose their
 * promise. */
static void try_lattice(const StkMarks *marks, const StkLattice *first, float *promise,
                        StkAssembly *best)
{
    StkAssembly assembly = {.lattice = *first};
    Growth growth = {.marks = marks, .assembly = &assembly};
    grow(&growth);
    if (worth_of(&assembly) > worth_of(best))
        *best = assembly;
    for (int i = 0; i < marks->count; i++)
        promise[i] *= growth.used[i] ? ASSEMBLY.used_seed : 1;
}

/* From high up, the rows of one side fit nearly as well two layers off, if all seem slid alike. */
static void try_other_rows(const StkMarks *marks, StkAssembly *best)
{
    const StkAssembly first = *best;
    for (int way = 0; way < 2 * STK_SIDE_COUNT && first.layers + 2 * GROWTH <= STK_MAX_LAYERS;
         way++) {
        StkAssembly assembly = first;
        Growth growth = {.marks = marks, .assembly = &assembly};
        stk_lattice_rebase(&assembly.lattice, -2);
        for (StkPlacedEnd *end = assembly.ends; end < assembly.ends + assembly.count; end++) {
            bool moves = stk_lattice_side(&first.lattice, end->layer) == (StkSide)(way / 2);
            end->layer += 2 + (moves ? 4 * (way % 2) - 2 : 0);
        }
        assembly.layers += 4;
        for (int round = 0; round < 3 && assembly.count > 0; round++) {
            stk_lattice_fit(&assembly.lattice, assembly.ends, assembly.count);
            assign(&growth, assembly.layers);
        }
        if (worth_of(&assembly) > worth_of(best))
            *best = assembly;
    }
}

static bool assemble(const StkMarks *marks, bool one_side, StkAssembly *best)
{
    /* From high up, an end is too thin to tell the height of a layer well. */
    static const float STRETCHES[] = {1, 1.25F, 0.8F};
    StkLattice lattice;
    float promise[STK_MOST_MARKS] = {0};
    for (int i = 0; i < marks->count; i++)
        promise[i] = guess_lattice(marks, &marks->ends[i], one_side, &lattice);

    best->count = best->layers = 0;
    best->lattice = (StkLattice){0};
    for (int attempt = 0; attempt < SEEDS && marks->count > 0; attempt++) {
        int seed = stk_index_of_highest(promise, marks->count);
        if (promise[seed] <= 0)
            break;
        guess_lattice(marks, &marks->ends[seed], one_side, &lattice);
        size_t tries = !one_side && stk_lattice_is_steep(&lattice, 0)
                           ? sizeof STRETCHES / sizeof STRETCHES[0]
                           : 1;
        for (size_t i = 0; i < tries; i++) {
            StkLattice stretched = lattice;
            stretched.camera.axes[2] = stk_scale(lattice.camera.axes[2], STRETCHES[i]);
            try_lattice(marks, &stretched, promise, best);
        }
        promise[seed] = 0;
    }
    if (best->count > 0 && !one_side &&
        stk_lattice_is_steep(&best->lattice, (float)best->layers / 2))
        try_other_rows(marks, best);
    return best->count > 0;
}

bool stk_assemble(const StkMarks *marks, StkAssembly *best)
{
    return assemble(marks, false, best);
}

/* Face-on, the finder cannot tell which side an end is on, and may mark it as both. */
bool stk_assemble_side(const StkMarks *marks, StkAssembly *best)
{
    StkMarks side = {.count = 0};
    for (const StkMark *mark = marks->ends; mark < marks->ends + marks->count; mark++) {
        if (stk_length(mark->end.across) < ASSEMBLY.least_aspect * stk_length(mark->end.down))
            continue;
        int same = 0;
        while (same < side.count &&
               stk_patch_reach(side.ends[same].end, mark->end.centre) > ASSEMBLY.same_end)
            same++;
        if (same == side.count || mark->score > side.ends[same].score)
            side.ends[same] = *mark;
        side.ends[same].side = STK_LEFT;
        side.count += same == side.count;
    }
    return assemble(&side, true, best);
}

#include "vision/track/top_watch.h"

#include <string.h>

#include "vision/classify/plastic.h"
#include "vision/image/statistics.h"
#include "vision/track/silhouette.h"

enum {
    SIDE = STK_TOP_SIDE,
    CELLS = STK_TOP_CELLS,
    CELLS_PER_WIDTH = 8,
};

/* What each cell is to a placement. */
enum {
    FAR,
    AROUND,
    RIM,
    INSIDE
};

static const struct {
    float rim;         /* block widths by which a block may lie off its slot */
    float around;      /* block widths beyond it in which its colour must not have spread */
    float filled;      /* share of its outline that has its colour; print and glare take the rest */
    float half_filled; /* the same while fingers are on it */
    float gained;      /* square block widths that took its colour: half of one crossing */
    float unusual;     /* square block widths that a placement against the rules must make up */
    float smoothed;    /* share of the detail under a block; seams that stay in view lose less */
    double lowering;   /* seconds from a block's first being over its slot to its lying there */
    float depth_error; /* block widths in the picture, when the lens is half as long again as
                          thought */
    float tint;        /* of full scale; noise and compression stay below it */
    float grain;       /* of full scale: the detail that noise gives bare plastic */
    double carried;    /* seconds for which a block is seen in hand on its way to the top */
    double rest;       /* seconds without a hand at the top */
    double held_rest;  /* seconds with one: hovering is never so steady for so long */
    double glimpse;    /* seconds for which a finger may hide a block that lies still */
    double withdrawal; /* seconds from laying a block to letting go of it */
} TOP = {.rim = 0.14F,
         .around = 0.8F,
         .filled = 0.66F,
         .half_filled = 0.5F,
         .gained = 0.3F,
         .unusual = 0.4F,
         .smoothed = 0.4F,
         .lowering = 1.2,
         .depth_error = 0.28F,
         .tint = 0.08F,
         .grain = 0.008F,
         .carried = 0.2,
         .rest = 0.2,
         .held_rest = 3,
         .glimpse = 0.4,
         .withdrawal = 0.3};

/* How well a placement explains the picture. Areas are in square block widths. */
typedef struct {
    StkPlacement placement;
    bool unusual; /* against the rules */
    bool sliver;  /* too little of it shows to judge its shape */
    float filled;
    float margin; /* of its colour, on average */
    float gained;
    float altered;  /* in any way, less what is altered around it */
    float spilled;  /* took its colour, but around it */
    float smoothed; /* share of the fine detail inside it that has gone */
    float score;
} PlacementFit;

static void take_picture(const StkTopWatch *watch, const StkView *view, const StkSurvey *survey,
                         const StkPose *pose, StkTopPicture *picture)
{
    StkPlastics plastics = stk_plastics_under(&survey->lighting);
    stk_sample(view, watch->grid.area, SIDE, SIDE, picture->cells);
    for (int i = 0; i < CELLS; i++) {
        if (pose)
            picture->cells[i] =
                stk_pose_relight(pose, stk_grid_centre(&watch->grid, i), picture->cells[i]);
        picture->colours[i] =
            (int8_t)stk_plastic_colour(&plastics, picture->cells[i], &picture->margins[i]);
    }
}

static bool is_taken(const StkSurveyed *slot)
{
    return slot->found || slot->endless;
}

static int blocks_in(const StkSurvey *survey, int layer)
{
    const StkSurveyed *slots = survey->slots[layer];
    return is_taken(&slots[0]) + is_taken(&slots[1]) + is_taken(&slots[2]);
}

static bool is_turned(const StkSurvey *survey, int layer)
{
    const StkSurveyed *slots = survey->slots[layer];
    return slots[0].turned || slots[1].turned || slots[2].turned;
}

/* Grows with each block that is laid. */
static int top_count(const StkSurvey *survey)
{
    int top = stk_top_layer(survey);
    return top * STK_SLOTS + blocks_in(survey, top);
}

static void start_over(StkTopWatch *watch, const StkSurvey *survey)
{
    watch->before = watch->now;
    watch->count_before = top_count(survey);
    memset(watch->carried, 0, sizeof watch->carried);
    watch->candidate_seen = -INFINITY;
}

void stk_top_watch_capture(StkTopWatch *watch, const StkView *view, const StkSurvey *survey)
{
    const StkLattice *lattice = &survey->lattice;
    float top = (float)stk_top_layer(survey) + 0.5F;
    watch->grid =
        stk_grid_around(stk_camera_project(&lattice->camera, 0, 0, top), stk_lattice_down(lattice),
                        stk_lattice_width(lattice, top) / CELLS_PER_WIDTH, SIDE, SIDE);
    take_picture(watch, view, survey, NULL, &watch->now);
    start_over(watch, survey);
}

static StkPolygon outline_of(const StkTopWatch *watch, const StkLattice *lattice, StkPlacement at)
{
    StkPolygon block = stk_lattice_block(lattice, at.layer, at.slot, 0, at.turned);
    for (int i = 0; i < block.count; i++)
        block.corners[i] =
            stk_add(block.corners[i],
                    stk_scale(watch->grid.area.down, at.lower * 2 * CELLS_PER_WIDTH / SIDE));
    return stk_polygon_around(block.corners, block.count);
}

static void draw_zones(const StkTopWatch *watch, const StkSurvey *survey, StkPlacement at,
                       uint8_t *zones)
{
    const StkLattice *lattice = &survey->lattice;
    StkPolygon block = outline_of(watch, lattice, at);
    memset(zones, FAR, CELLS);
    stk_fill_polygon(&watch->grid, &block, -TOP.around * CELLS_PER_WIDTH, AROUND, zones);
    stk_fill_polygon(&watch->grid, &block, -TOP.rim * CELLS_PER_WIDTH, RIM, zones);
    stk_fill_polygon(&watch->grid, &block, TOP.rim * CELLS_PER_WIDTH, INSIDE, zones);
    for (int other = 0; other < STK_SLOTS && !stk_lattice_is_from_above(lattice); other++) {
        if (!is_taken(&survey->slots[at.layer][other]) ||
            !stk_lattice_is_nearer(lattice, at.layer, other, at.slot))
            continue;
        block =
            outline_of(watch, lattice,
                       (StkPlacement){at.layer, other, at.turned, at.colour, watch->lower[other]});
        stk_fill_polygon(&watch->grid, &block, 0, FAR, zones);
    }
}

/* The fine detail at a cell, such as a seam; a shadow has little. */
static float detail(const StkTopPicture *picture, int cell)
{
    float total = 0;
    for (int step = 1; step <= SIDE && cell >= SIDE && cell < CELLS - SIDE; step += SIDE - 1) {
        const StkRgb *at = &picture->cells[cell];
        total += stk_square(stk_brightest(at[0]) -
                            (stk_brightest(at[-step]) + stk_brightest(at[step])) / 2);
    }
    return total;
}

/* An unknown colour in `at` is taken to be the one that fills most of it. */
static PlacementFit fit_placement(const StkTopWatch *watch, const StkSurvey *survey,
                                  StkPlacement at)
{
    uint8_t zones[CELLS];
    draw_zones(watch, survey, at, zones);
    float fills[STK_COLOUR_COUNT] = {0};
    float gains[STK_COLOUR_COUNT] = {0};
    float cells = 1;
    float details[2] = {0};
    for (int i = 0; i < CELLS; i++) {
        StkColour colour = watch->now.colours[i];
        if (zones[i] >= RIM && colour != STK_COLOUR_UNKNOWN && colour != watch->before.colours[i])
            gains[colour]++;
        if (zones[i] != INSIDE)
            continue;
        cells++;
        details[0] += detail(&watch->before, i) + stk_square(TOP.grain);
        details[1] += detail(&watch->now, i) + stk_square(TOP.grain);
        if (colour != STK_COLOUR_UNKNOWN)
            fills[colour]++;
    }
    /* From low down, a nearer block leaves no more of it in view than its rim. */
    bool sliver = cells < CELLS_PER_WIDTH * STK_SLOTS;
    if (at.colour == STK_COLOUR_UNKNOWN)
        at.colour = (StkColour)stk_index_of_highest(sliver ? gains : fills, STK_COLOUR_COUNT);
    PlacementFit fit = {.placement = at,
                        .filled = sliver ? 1 : fills[at.colour] / cells,
                        .sliver = sliver,
                        .smoothed = !sliver ? 1 - details[1] / details[0] : 0};
    const float cell_area = 1.0F / (CELLS_PER_WIDTH * CELLS_PER_WIDTH);
    float matching = 0;
    fit.gained = gains[at.colour] * cell_area;
    for (int i = 0; i < CELLS; i++) {
        if (zones[i] != FAR &&
            stk_rgb_difference(watch->now.cells[i], watch->before.cells[i]) > TOP.tint)
            fit.altered += zones[i] == AROUND ? -cell_area / 2 : cell_area;
        if (watch->now.colours[i] != at.colour)
            continue;
        float gained = watch->before.colours[i] != at.colour ? cell_area : 0;
        if (zones[i] >= RIM)
            fit.margin += (watch->now.margins[i] - fit.margin) / ++matching;
        fit.spilled += zones[i] == AROUND ? gained : 0;
    }
    fit.score = fit.gained - fit.spilled - (cells - fills[at.colour]) * cell_area;
    return fit;
}

/* One side's ends leave the depth, and so the height at which a far block shows, in some doubt. */
static PlacementFit fit_at_best_height(const StkTopWatch *watch, const StkSurvey *survey,
                                       StkPlacement at)
{
    PlacementFit best = fit_placement(watch, survey, at);
    bool one_sided = survey->lattice.hidden[STK_LEFT] != survey->lattice.hidden[STK_RIGHT];
    bool has_changed = best.gained + best.spilled + fabsf(best.altered) > TOP.gained / 2;
    for (int step = -3; step <= 2 && one_sided && has_changed; step += step == -1 ? 2 : 1) {
        at.lower = (float)step * TOP.depth_error;
        PlacementFit fit = fit_placement(watch, survey, at);
        fit.score -= fabsf(at.lower);
        if (fit.score > best.score)
            best = fit;
    }
    return best;
}

/* Whether the slot watch would find such a block by its end. */
static bool is_readable(const StkSurvey *survey, StkPlacement at)
{
    return stk_lattice_shows_ends(&survey->lattice, at.layer) && !at.turned &&
           !stk_lattice_is_steep(&survey->lattice, (float)stk_top_layer(survey));
}

/* Every way to lay the next block, those against the rules too. Returns how many there are. */
static int fit_placements(const StkTopWatch *watch, const StkSurvey *survey,
                          PlacementFit fits[3 * STK_SLOTS])
{
    int top = stk_top_layer(survey);
    bool full = blocks_in(survey, top) == STK_SLOTS;
    int count = 0;
    for (int way = 0; way < 3 * STK_SLOTS; way++) {
        bool along = way >= 2 * STK_SLOTS;
        StkPlacement at = {top + (way >= STK_SLOTS), way % STK_SLOTS,
                           is_turned(survey, top) != along, STK_COLOUR_UNKNOWN, 0};
        if (at.layer >= survey->layers || is_taken(&survey->slots[at.layer][at.slot]) ||
            (along && !full) || is_readable(survey, at))
            continue;
        fits[count] = fit_at_best_height(watch, survey, at);
        fits[count].unusual = along || (at.layer > top && !full);
        fits[count].score -= fits[count].unusual ? TOP.unusual : 0;
        count++;
    }
    return count;
}

static void lay(StkTopWatch *watch, const StkView *view, const PlacementFit *fit, double time,
                StkSurvey *survey, StkSlotStates *states)
{
    StkPlacement at = fit->placement;
    StkPolygon block = stk_lattice_block(&survey->lattice, at.layer, at.slot, 0, at.turned);
    watch->lower[at.slot] = at.lower;
    survey->slots[at.layer][at.slot].endless = true;
    survey->slots[at.layer][at.slot].turned = at.turned;
    states->slots[at.layer][at.slot] =
        (StkSlotView){.state = STK_SLOT_PRESENT,
                      .last_observed = STK_SLOT_PRESENT,
                      .since = time,
                      .last_seen = states->time,
                      .endless = true,
                      .evidence = stk_plastic_evidence(at.colour, fit->margin),
                      .end = stk_patch_quad(stk_patch_within(view->pose, stk_box_patch(block.box))),
                      .seated = true,
                      .along = at.turned != is_turned(survey, at.layer - 1)};
    start_over(watch, survey);
}

static bool is_same_placement(StkPlacement a, StkPlacement b)
{
    return a.layer == b.layer && a.slot == b.slot && a.turned == b.turned && a.colour == b.colour;
}

/* The placement whose colour has newly filled its outline, and no more; NULL if there is none. */
static const PlacementFit *find_recoloured(StkTopWatch *watch, const PlacementFit *fits, int count)
{
    const PlacementFit *best = NULL;
    for (const PlacementFit *fit = fits; fit < fits + count; fit++)
        if (fit->filled > TOP.half_filled && fit->gained > TOP.gained &&
            (!best || fit->score > best->score))
            best = fit;
    if (!best)
        return NULL;
    if (!is_same_placement(best->placement, watch->candidate) ||
        watch->time - watch->candidate_seen > TOP.glimpse)
        watch->candidate_since = watch->time;
    if (fabsf(best->gained - watch->candidate_gained) > TOP.gained / 2 ||
        watch->candidate_since == watch->time) {
        watch->candidate_gained = best->gained;
        watch->candidate_moved = watch->time;
    }
    watch->candidate = best->placement;
    watch->candidate_seen = watch->time;
    bool was_carried = watch->carried[best->placement.colour] > TOP.carried;
    return best->filled > TOP.filled &&
                   ((best->spilled < best->gained / 2 && !best->sliver) || was_carried)
               ? best
               : NULL;
}

/* A block laid on its own colour shows only by the seams that it hides, by an edge, or by its
 * shading. */
static const PlacementFit *find_smoothed(const StkTopWatch *watch, const PlacementFit *fits,
                                         int count)
{
    const PlacementFit *best = NULL;
    for (const PlacementFit *fit = fits; fit < fits + count; fit++) {
        if (fit->filled > TOP.filled && !fit->unusual &&
            (fit->smoothed > TOP.smoothed || fit->gained > TOP.gained / 2 ||
             fit->altered > TOP.gained) &&
            watch->carried[fit->placement.colour] > TOP.carried &&
            (!best || fit->smoothed + fit->altered > best->smoothed + best->altered))
            best = fit;
    }
    return best;
}

/* Only a block that was seen being laid has a colour to miss. */
static void notice_removal(const StkTopWatch *watch, StkSurvey *survey, StkSlotStates *states)
{
    int top = stk_top_layer(survey);
    for (int slot = 0; slot < STK_SLOTS; slot++) {
        StkSurveyed *surveyed = &survey->slots[top][slot];
        StkSlotView *seen = &states->slots[top][slot];
        StkColour colour = stk_evidence_guess(&seen->evidence).block.colour;
        if (!surveyed->endless || colour == STK_COLOUR_UNKNOWN ||
            fit_placement(watch, survey,
                          (StkPlacement){top, slot, surveyed->turned, colour, watch->lower[slot]})
                    .filled > TOP.half_filled / 2)
            continue;
        surveyed->endless = surveyed->turned = false;
        *seen = (StkSlotView){.state = STK_SLOT_EMPTY,
                              .last_observed = STK_SLOT_EMPTY,
                              .since = states->time,
                              .last_seen = seen->since};
    }
}

static void note_carrying(StkTopWatch *watch, const StkContact *contact, double time)
{
    double elapsed = fmin(time - watch->time, TOP.glimpse);
    watch->time = time;
    if (!contact->held_at_top || contact->held_area < TOP.gained)
        return;
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++)
        watch->carried[colour] += elapsed * contact->held_colours[colour];
    watch->carried_until = time;
}

/* Whether blocks have left the top: what remains of a fall can look like a move. */
static bool is_top_broken(const StkSurvey *survey, const StkSlotStates *states)
{
    int top = stk_top_layer(survey);
    int missing = 0;
    for (int layer = top; layer >= 0 && layer >= top - 2; layer--)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            missing += survey->slots[layer][slot].has_home && !survey->slots[layer][slot].found;
    return missing > 1 && states->untouched;
}

/* A block that hovers looks like one that lies, and most like one that lies against the rules. */
static bool has_come_to_rest(const StkTopWatch *watch, const PlacementFit *fit,
                             const StkSlotStates *states)
{
    double still_for = states->time - watch->candidate_moved;
    if (fit->unusual)
        return fmin(still_for, states->calm_for) >= 3 * TOP.rest &&
               watch->carried[fit->placement.colour] > TOP.carried &&
               fit->spilled < fit->gained / 2;
    return still_for >= TOP.held_rest ||
           (still_for >= 2 * TOP.rest && states->calm_for >= TOP.rest);
}

bool stk_top_watch_update(StkTopWatch *watch, const StkView *view, const StkPose *pose,
                          const StkContact *contact, StkSurvey *survey, StkSlotStates *states)
{
    note_carrying(watch, contact, states->time);
    bool calm = states->calm_for >= 2 * TOP.rest;
    bool has_readable_top = !states->hides_ends &&
                            !stk_lattice_is_steep(&survey->lattice, (float)stk_top_layer(survey));
    if ((has_readable_top && !calm) || is_top_broken(survey, states))
        return false;
    take_picture(watch, view, survey, pose, &watch->now);
    if (top_count(survey) > watch->count_before) /* the reader has found it */
        start_over(watch, survey);
    PlacementFit fits[3 * STK_SLOTS];
    int count = fit_placements(watch, survey, fits);
    const PlacementFit *fit = find_recoloured(watch, fits, count);
    double laid_at = watch->carried_until - TOP.withdrawal;
    if (fit && !has_come_to_rest(watch, fit, states))
        return false;
    if (fit && !fit->unusual)
        laid_at = fmin(watch->candidate_moved, watch->candidate_since + TOP.lowering);
    if (!fit && calm)
        fit = find_smoothed(watch, fits, count);
    if (fit)
        lay(watch, view, fit, laid_at, survey, states);
    else if (calm)
        notice_removal(watch, survey, states);
    return fit != NULL;
}

bool stk_top_watch_is_waiting(const StkTopWatch *watch)
{
    bool was_visited = watch->time - watch->carried_until < 3 * TOP.rest;
    return was_visited || (watch->candidate_seen == watch->time &&
                           watch->time - watch->candidate_since < TOP.held_rest / 2);
}

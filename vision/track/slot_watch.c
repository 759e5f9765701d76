#include "vision/track/slot_watch.h"

#include <string.h>

enum {
    CELLS = STK_SIGNATURE_WIDTH * STK_SIGNATURE_HEIGHT
};

/* Differences between signatures, as shares of their brightness. */
static const float CHANGED = 0.13F; /* above a flickering lamp, below a yellow end gone */
static const float STEADY = 0.09F;

static const double LONGEST_WAIT = 0.5; /* seconds for a changed slot to keep still */
static const double TURN_SECONDS = 0.4; /* between readings of slots that show no change */

static const double SECOND_READING = 0.2; /* seconds after the first */

static const float SAME_PLACE = 0.3F;   /* of half an end */
static const float SEATED_STRAY = 0.2F; /* see StkMisfit */
static const float SEATED_SLIDE = 0.5F;

static StkSignature take_signature(const StkSlotWatch *watch, const StkView *view, int layer,
                                   int slot)
{
    StkSignature signature;
    stk_sample(view, stk_patch_grown(stk_survey_end(&watch->survey, layer, slot), 0.9F),
               STK_SIGNATURE_WIDTH, STK_SIGNATURE_HEIGHT, signature.cells);
    return signature;
}

static float signature_difference(const StkSignature *a, const StkSignature *b)
{
    float difference = 0;
    float level = 0;
    for (int i = 0; i < CELLS; i++) {
        difference += stk_rgb_difference(a->cells[i], b->cells[i]);
        level += 0.15F + (stk_grey(a->cells[i]) + stk_grey(b->cells[i])) / 2;
    }
    return difference / level;
}

/* Turns the survey's latest look at a slot into its sight. */
static void take_in(StkSlotWatch *watch, const StkView *view, int layer, int slot, bool moved)
{
    const StkSurveyed *surveyed = &watch->survey.slots[layer][slot];
    StkWatchedSlot *watched = &watch->slots[layer][slot];
    StkSlotView *sight = &watch->sights.slots[layer][slot];
    /* A wooden table can pass for a hand, but hardly when no arm is near. */
    float doubt = surveyed->look.covered + (watch->sights.untouched ? 0 : surveyed->look.present);
    bool hidden = doubt > (watch->sights.untouched ? 0.97F : 0.5F);
    StkSightState state = hidden ? STK_SIGHT_HIDDEN : STK_SIGHT_EMPTY;
    if (surveyed->found) {
        StkMisfit misfit = stk_lattice_misfit(&watch->survey.lattice, layer, slot, surveyed->home);
        state = STK_SIGHT_BLOCK;
        sight->fresh = true;
        sight->evidence = stk_survey_evidence(&watch->survey, layer, slot);
        sight->end = stk_patch_quad(stk_patch_within(view->pose, surveyed->home));
        sight->slide = misfit.slide;
        sight->seated = misfit.stray < SEATED_STRAY && fabsf(misfit.slide) < SEATED_SLIDE &&
                        surveyed->look.present > 0.9F;
    }
    if (state != STK_SIGHT_HIDDEN && (state != watched->last_clear || moved)) {
        sight->since = watch->sights.time;
        watched->last_clear = state;
    }
    if (state != STK_SIGHT_BLOCK && sight->state == STK_SIGHT_BLOCK && isinf(watched->changed_at))
        sight->last_seen = watched->read_at; /* it went without its signature showing it */
    watched->provisional = false;
    watched->read_as = sight->state = state;
    watched->read_at = watch->sights.time;
    watched->changed_at = INFINITY;
    watched->when_read = watched->latest = take_signature(watch, view, layer, slot);
}

void stk_slot_watch_begin(StkSlotWatch *watch, const StkView *view, double time)
{
    memset(watch->slots, 0, sizeof watch->slots);
    watch->sights = (StkSights){.time = time, .resumed = time};
    watch->last_turn = time;
    for (int layer = 0; layer < watch->survey.layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            take_in(watch, view, layer, slot, true);
            watch->sights.slots[layer][slot].last_seen = time;
        }
    }
}

static void read_slot(StkSlotWatch *watch, StkEndReader *reader, const StkView *view, int layer,
                      int slot, bool thorough)
{
    StkPatch before = stk_survey_end(&watch->survey, layer, slot);
    stk_survey_slot(&watch->survey, reader, view, layer, slot, thorough);
    StkPoint after = stk_survey_end(&watch->survey, layer, slot).centre;
    take_in(watch, view, layer, slot, stk_patch_reach(before, after) > SAME_PLACE);
}

/* Returns whether it had to be read again. */
static bool check_slot(StkSlotWatch *watch, StkEndReader *reader, const StkView *view, int layer,
                       int slot)
{
    StkWatchedSlot *watched = &watch->slots[layer][slot];
    StkSlotView *sight = &watch->sights.slots[layer][slot];
    StkSignature signature = take_signature(watch, view, layer, slot);
    bool steady = signature_difference(&signature, &watched->latest) < STEADY;
    watched->latest = signature;
    if (signature_difference(&signature, &watched->when_read) < CHANGED) {
        watched->changed_at = INFINITY;
        sight->state = watched->read_as;
        return false;
    }
    watched->changed_at = fmin(watched->changed_at, watch->sights.time);
    if (!steady && watch->sights.time - watched->changed_at < LONGEST_WAIT) {
        sight->state = STK_SIGHT_HIDDEN;
        return false;
    }
    read_slot(watch, reader, view, layer, slot, false);
    watched->provisional =
        sight->state != STK_SIGHT_BLOCK || !sight->seated || sight->since == watch->sights.time;
    return true;
}

/* Reading every slot in turn adds evidence, and mends whatever a signature has missed. */
static void take_turn(StkSlotWatch *watch, StkEndReader *reader, const StkView *view)
{
    if (watch->sights.time - watch->last_turn < TURN_SECONDS)
        return;
    watch->last_turn = watch->sights.time;
    watch->next_in_turn = (watch->next_in_turn + 1) % (watch->survey.layers * STK_SLOTS);
    int layer = watch->next_in_turn / STK_SLOTS;
    int slot = watch->next_in_turn % STK_SLOTS;
    if (isinf(watch->slots[layer][slot].changed_at))
        read_slot(watch, reader, view, layer, slot, watch->survey.slots[layer][slot].has_home);
}

bool stk_slot_watch_top_is_changing(const StkSlotWatch *watch)
{
    for (int layer = watch->survey.layers - 2; layer < watch->survey.layers; layer++)
        for (int slot = 0; slot < STK_SLOTS && layer >= 0; slot++)
            if (!watch->survey.slots[layer][slot].found &&
                (!isinf(watch->slots[layer][slot].changed_at) ||
                 watch->slots[layer][slot].provisional))
                return true;
    return false;
}

void stk_slot_watch_doubt(StkSlotWatch *watch)
{
    for (int layer = 0; layer < watch->survey.layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            watch->slots[layer][slot].provisional = true;
}

/* A block's last millimetres, or its coming to lie before its own colour, may change too little
 * for a signature to show. So the slots that matter are read again when all is calm. */
static bool wants_second_reading(const StkSlotWatch *watch, int layer, int slot)
{
    const StkSights *sights = &watch->sights;
    const StkWatchedSlot *watched = &watch->slots[layer][slot];
    bool is_block = sights->slots[layer][slot].state == STK_SIGHT_BLOCK;
    bool on_top = layer >= watch->survey.layers - 2;
    bool may_have_block = on_top || watch->survey.slots[layer][slot].has_home;
    if (!isinf(watched->changed_at))
        return false;
    if (watched->provisional && (is_block || may_have_block))
        return sights->time - watched->read_at > (on_top ? SECOND_READING : 2 * SECOND_READING);
    return !is_block && may_have_block && sights->calm_for > SECOND_READING / 2 &&
           watched->read_at < sights->time - sights->calm_for + SECOND_READING / 2 &&
           (!on_top || sights->untouched);
}

void stk_slot_watch_update(StkSlotWatch *watch, StkEndReader *reader, const StkView *view,
                           double time, int layers, bool still)
{
    StkSurvey *survey = &watch->survey;
    watch->sights.time = time;
    int readings = 0;
    for (int layer = 0; layer < survey->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkSlotView *sight = &watch->sights.slots[layer][slot];
            sight->fresh = false;
            if (!still || !isinf(watch->slots[layer][slot].changed_at))
                readings += check_slot(watch, reader, view, layer, slot);
            if (wants_second_reading(watch, layer, slot))
                read_slot(watch, reader, view, layer, slot, true);
            if (sight->state == STK_SIGHT_BLOCK) {
                sight->last_seen = time;
                layers = layer + 2 > layers && sight->seated ? layer + 2 : layers;
            }
        }
    }
    for (; survey->layers < layers && survey->layers < STK_MAX_LAYERS; survey->layers++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            read_slot(watch, reader, view, survey->layers, slot, false);
    take_turn(watch, reader, view);
    if (readings > survey->layers) /* so many at once: the light has changed */
        stk_survey_learn_colours(survey);
}

#include "vision/detect/survey.h"

#include <string.h>

#include "vision/detect/bare_end.h"
#include "vision/detect/lens.h"
#include "vision/detect/slot_search.h"
#include "vision/taught_print.h"

static const struct {
    float plain_presence; /* probability; such an end is never again believed on a faint look */
    float teaching_probability; /* of a block's colour, for it to teach that colour */
    float unfamiliar_trust;     /* how much a face counts on an unknown print */
    float plain_view;    /* share of the glyph; with less, the colours may be a neighbour's */
    float teaching_view; /* share of the glyph in view, for the same */
    float face_worth;    /* share of a block's merit that its face gives */
} SURVEY = {.plain_presence = 0.995F,
            .teaching_probability = 0.8F,
            .unfamiliar_trust = 0.35F,
            .plain_view = 0.7F,
            .teaching_view = 0.8F,
            .face_worth = 0.25F};

bool stk_is_in_plain_view(const StkSurveyed *surveyed)
{
    return surveyed->found && surveyed->look.evidence.clarity >= SURVEY.plain_view;
}

int stk_survey_count(const StkSurvey *survey, float presence)
{
    int count = 0;
    for (int layer = 0; layer < survey->layers; layer++)
        for (const StkSurveyed *slot = survey->slots[layer];
             slot < survey->slots[layer] + STK_SLOTS; slot++)
            count += slot->found && slot->look.present >= presence;
    return count;
}

bool stk_survey_has_block_out(const StkSurvey *survey)
{
    for (int layer = 0; layer < survey->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (survey->slots[layer][slot].has_home && !survey->slots[layer][slot].found)
                return true;
    return false;
}

int stk_top_layer(const StkSurvey *survey)
{
    for (int layer = survey->layers - 1; layer > 0; layer--)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (survey->slots[layer][slot].has_home || survey->slots[layer][slot].endless)
                return layer;
    return 0;
}

int stk_lowest_layer(const StkSurvey *survey)
{
    int top = stk_top_layer(survey);
    return stk_lattice_is_from_above(&survey->lattice) && top > 0 ? top - 1 : 0;
}

float stk_survey_width(const StkSurvey *survey)
{
    float height = (float)survey->layers;
    return stk_lattice_width(
        &survey->lattice, stk_lattice_is_from_above(&survey->lattice) ? height - 0.5F : height / 2);
}

StkEvidence stk_survey_evidence(const StkSurvey *survey, int layer, int slot)
{
    const StkLook *look = &survey->slots[layer][slot].look;
    StkEvidence evidence = look->evidence;
    if (survey->print) {
        stk_print_weigh(&look->match, look->card, &evidence);
    } else if (survey->unfamiliar_print) {
        for (int face = 0; face < STK_FACE_COUNT; face++)
            evidence.faces[face] = stk_max(evidence.faces[face], -6) * SURVEY.unfamiliar_trust;
        evidence.clarity = 0;
    }
    /* What `body` measured is another block's plastic if this one is mostly hidden. */
    if (look->evidence.clarity > SURVEY.plain_view)
        stk_lighting_compare(&survey->lighting, stk_lattice_side(&survey->lattice, layer),
                             look->body, evidence.colours);
    stk_lighting_temper(&survey->lighting, &evidence);
    evidence.clarity *= look->present;
    return evidence;
}

void stk_survey_learn_colours(StkSurvey *survey)
{
    StkSwatch swatches[STK_MAX_LAYERS * STK_SLOTS];
    int count = 0;
    for (int layer = 0; layer < survey->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            const StkLook *look = &survey->slots[layer][slot].look;
            if (!survey->slots[layer][slot].found || look->evidence.clarity < SURVEY.teaching_view)
                continue;
            StkColour colour = stk_evidence_guess(&look->evidence).block.colour;
            if (colour != STK_COLOUR_UNKNOWN &&
                expf(look->evidence.colours[colour]) >= SURVEY.teaching_probability)
                swatches[count++] = (StkSwatch){stk_lattice_side(&survey->lattice, layer), colour,
                                                look->ink, look->body};
        }
    }
    stk_lighting_learn(&survey->lighting, swatches, count);
}

void stk_survey_refit(StkSurvey *survey, const StkView *view)
{
    StkPlacedEnd ends[STK_MAX_LAYERS * STK_SLOTS];
    int count = 0;
    for (int layer = 0; layer < survey->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (survey->slots[layer][slot].found)
                ends[count++] = (StkPlacedEnd){survey->slots[layer][slot].look.end, layer, slot, 1};
    if (count < 2 * STK_SLOTS)
        return;
    stk_lattice_fit(&survey->lattice, NULL, ends, count);
    if (survey->lattice.hidden[STK_LEFT] != survey->lattice.hidden[STK_RIGHT])
        stk_lattice_add_depth(&survey->lattice, view);
}

void stk_survey_slot(StkSurvey *survey, StkEndReader *reader, const StkView *view, int layer,
                     int slot, bool thorough)
{
    StkSurveyed *surveyed = &survey->slots[layer][slot];
    StkLook look;
    surveyed->found = stk_search_slot(survey, reader, view, layer, slot, thorough, &look);
    const StkPrint *print = survey->print;
    const StkRgb wild = print ? stk_print_bare_wild(print) : (StkRgb){0};
    const bool is_bare = print && print->has_bare_wild &&
                         !(surveyed->found && look.evidence.clarity >= SURVEY.plain_view) &&
                         stk_find_bare_wild(survey, view, layer, slot, &wild, &look);
    surveyed->found |= is_bare;
    surveyed->look = look;
    if (!surveyed->found)
        return;
    surveyed->was_plain =
        look.present >= SURVEY.plain_presence || (surveyed->has_home && surveyed->was_plain);
    surveyed->has_home = true;
    surveyed->home = look.end;
    surveyed->known = look.evidence;
    StkRgb white = survey->lighting.palette.white[stk_lattice_side(&survey->lattice, layer)];
    if (print && !is_bare)
        stk_end_reader_match(reader, view, print, stk_whitening_gains(white), survey->mirrored,
                             &surveyed->look);
}

void stk_survey_transform(StkSurvey *survey, StkPatch pose)
{
    stk_lattice_transform(&survey->lattice, pose);
    for (int layer = 0; layer < survey->layers; layer++) {
        for (StkSurveyed *slot = survey->slots[layer]; slot < survey->slots[layer] + STK_SLOTS;
             slot++) {
            slot->home = stk_patch_within(pose, slot->home);
            slot->look.end = stk_patch_within(pose, slot->look.end);
        }
    }
}

void stk_survey_reverse(StkSurvey *survey, StkSide side)
{
    survey->lattice.reversed[side] = !survey->lattice.reversed[side];
    for (int layer = side != survey->lattice.first_side; layer < survey->layers; layer += 2) {
        StkSurveyed first = survey->slots[layer][0];
        survey->slots[layer][0] = survey->slots[layer][STK_SLOTS - 1];
        survey->slots[layer][STK_SLOTS - 1] = first;
    }
}

void stk_survey_rebase(StkSurvey *survey, int lowest)
{
    const size_t row = sizeof survey->slots[0];
    size_t moved = (size_t)(lowest < 0 ? -lowest : lowest);
    size_t kept = STK_MAX_LAYERS - moved;
    memmove(&survey->slots[lowest < 0 ? moved : 0], &survey->slots[lowest < 0 ? 0 : moved],
            kept * row);
    memset(&survey->slots[lowest < 0 ? 0 : kept], 0, moved * row);
    survey->layers = stk_clamp_int(survey->layers - lowest, 0, STK_MAX_LAYERS);
    stk_lattice_rebase(&survey->lattice, lowest);
}

/* No layer can rest on one side block alone: another is hidden, or this one is not in that slot. */
static bool could_not_stand(const StkSurvey *survey, int layer)
{
    const StkSurveyed *slots = survey->slots[layer];
    return layer < survey->layers - 1 && !slots[1].found && slots[0].found != slots[2].found;
}

void stk_survey_blocks(const StkSurvey *survey, StkTower *tower)
{
    *tower = (StkTower){.layers = survey->layers};
    for (int layer = 0; layer < survey->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            if (!survey->slots[layer][slot].found)
                continue;
            StkEvidence evidence = stk_survey_evidence(survey, layer, slot);
            if (could_not_stand(survey, layer) || stk_slot_is_ambiguous(survey, layer, slot))
                evidence.clarity = 0;
            tower->slots[layer][slot] = (StkSlot){true, stk_evidence_guess(&evidence)};
        }
    }
}

/* What is not even sure of its colour may be no block at all, so finding it earns little. */
static float worth_of(const StkGuess *guess)
{
    return (guess->colour_sure ? 1 - SURVEY.face_worth : 0) + SURVEY.face_worth * guess->confidence;
}

float stk_survey_merit(const StkSurvey *survey)
{
    StkTower tower;
    stk_survey_blocks(survey, &tower);
    float merit = 0;
    for (int layer = 0; layer < tower.layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (tower.slots[layer][slot].filled)
                merit += worth_of(&tower.slots[layer][slot].guess);
    return merit;
}

void stk_survey_describe(const StkSurvey *survey, const StkView *view, StkReading *reading)
{
    const StkLattice *lattice = &survey->lattice;
    int layers = reading->tower.layers;
    for (int layer = 0; layer < layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            reading->ends[layer][slot] =
                stk_patch_quad(stk_patch_within(view->pose, stk_survey_end(survey, layer, slot)));

    StkQuad top = stk_lattice_section(lattice, (float)layers - 0.5F);
    StkQuad base = stk_lattice_section(lattice, -0.5F);
    StkPoint outline[4] = {top.corners[0], top.corners[2], base.corners[2], base.corners[0]};
    for (int i = 0; i < 4; i++)
        reading->outline.corners[i] = stk_view_to_frame(view, outline[i]);

    StkPoint drift = stk_subtract(lattice->shifts[layers > 0 ? layers - 1 : 0], lattice->shifts[0]);
    reading->lean = (drift.y - drift.x) * sqrtf(0.5F);
    reading->first_side = lattice->first_side;
    reading->elevation = stk_lattice_elevation(lattice, (float)layers / 2);
    reading->off_corner = stk_lattice_off_corner(lattice, (float)layers / 2);
    reading->mirrored = survey->mirrored;
    reading->unfamiliar_print = survey->unfamiliar_print;
    reading->coloured_light = stk_lighting_is_too_coloured(&survey->lighting);
}

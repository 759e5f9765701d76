#include "vision/survey.h"

#include <string.h>

#include "vision/slot_search.h"

/* Layers beyond the marked ones that are tried, both above and below. */
enum {
    EXTRA_LAYERS = 2
};

/* The finder's score and the reader's together: either may doubt an end, but not both. */
static const float MARKED_PRESENCE = 1.15F;

/* An end seen so plainly is never afterwards believed on a faint look. */
static const float PLAIN_PRESENCE = 0.995F;

static const float TEACHING_PROBABILITY =
    0.8F;                                    /* of a block's colour, for it to teach that colour */
static const float UNFAMILIAR_TRUST = 0.35F; /* how much a face counts on an unknown print */
static const float FIRM = 0.9F;              /* a probability */
static const float LEAST_CONTRAST = 1.25F;   /* of ink to plastic; noise gives up to 1.2 */
static const float DARK_NOISE =
    0.03F; /* of full scale; in a shadow, noise alone has such contrast */
static const float PLAIN_VIEW = 0.7F; /* of the glyph */

bool stk_is_in_plain_view(const StkSurveyed *surveyed)
{
    return surveyed->found && surveyed->look.evidence.clarity >= PLAIN_VIEW;
}

StkPatch stk_survey_end(const StkSurvey *survey, int layer, int slot)
{
    const StkSurveyed *surveyed = &survey->slots[layer][slot];
    return surveyed->has_home ? surveyed->home : stk_lattice_end(&survey->lattice, layer, slot, 0);
}

StkEvidence stk_survey_evidence(const StkSurvey *survey, int layer, int slot)
{
    const StkLook *look = &survey->slots[layer][slot].look;
    StkEvidence evidence = look->evidence;
    if (survey->print) {
        stk_print_weigh(&look->match, look->card, &evidence);
    } else if (survey->unfamiliar_print) {
        for (int face = 0; face < STK_FACE_COUNT; face++)
            evidence.faces[face] = stk_max(evidence.faces[face], -6) * UNFAMILIAR_TRUST;
        evidence.clarity = 0;
    }
    /* What `body` measured is another block's plastic if this one is mostly hidden. */
    if (look->evidence.clarity > 0.7F)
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
            if (!survey->slots[layer][slot].found || look->evidence.clarity < 0.8F)
                continue;
            StkColour colour = stk_evidence_guess(&look->evidence).block.colour;
            if (colour != STK_COLOUR_UNKNOWN &&
                expf(look->evidence.colours[colour]) >= TEACHING_PROBABILITY)
                swatches[count++] = (StkSwatch){stk_lattice_side(&survey->lattice, layer), colour,
                                                look->ink, look->body};
        }
    }
    stk_lighting_learn(&survey->lighting, swatches, count);
}

void stk_survey_refit(StkSurvey *survey)
{
    StkPlacedEnd ends[STK_MAX_LAYERS * STK_SLOTS];
    int count = 0;
    for (int layer = 0; layer < survey->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (survey->slots[layer][slot].found)
                ends[count++] = (StkPlacedEnd){survey->slots[layer][slot].look.end, layer, slot, 1};
    if (count >= 2 * STK_SLOTS)
        stk_lattice_fit(&survey->lattice, ends, count);
}

void stk_survey_slot(StkSurvey *survey, StkEndReader *reader, const StkView *view, int layer,
                     int slot, bool thorough)
{
    StkSurveyed *surveyed = &survey->slots[layer][slot];
    StkLook look;
    surveyed->found = stk_search_slot(survey, reader, view, layer, slot, thorough, &look);
    surveyed->look = look;
    if (!surveyed->found)
        return;
    surveyed->was_plain =
        look.present >= PLAIN_PRESENCE || (surveyed->has_home && surveyed->was_plain);
    surveyed->has_home = true;
    surveyed->home = look.end;
    StkRgb white = survey->lighting.palette.white[stk_lattice_side(&survey->lattice, layer)];
    if (survey->print && surveyed->found)
        stk_end_reader_match(reader, view, survey->print, stk_whitening_gains(white),
                             survey->mirrored, &surveyed->look);
}

/* A first look at each marked end tells the light, the print, and whether it is mirrored. */
static void get_acquainted(StkSurvey *survey, StkEndReader *reader, const StkView *view,
                           const StkAssembly *assembly)
{
    float mirrored = 0;
    float card = 0;
    for (const StkPlacedEnd *end = assembly->ends; end < assembly->ends + assembly->count; end++) {
        StkSurveyed *surveyed = &survey->slots[end->layer][end->slot];
        StkPatch where = stk_lattice_end(&survey->lattice, end->layer, end->slot, 0);
        where.centre = end->end.centre;
        StkSide side = stk_lattice_side(&survey->lattice, end->layer);
        surveyed->look =
            stk_end_reader_look(reader, view, where, &survey->lighting.corrections[side], false);
        surveyed->found = surveyed->has_home =
            surveyed->look.present + end->score > MARKED_PRESENCE;
        surveyed->home = surveyed->look.end;
        mirrored += surveyed->look.present * (surveyed->look.mirrored - 0.35F);
        card += surveyed->look.present * (surveyed->look.card - 0.5F);
    }
    survey->mirrored = mirrored > 0;
    survey->unfamiliar_print = card < 0;
    stk_survey_learn_colours(survey);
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

static bool is_firm(const StkSurveyed *surveyed)
{
    const StkLook *look = &surveyed->look;
    bool inked = stk_grey(look->ink) > LEAST_CONTRAST * stk_grey(look->body) + DARK_NOISE;
    return surveyed->found && (stk_evidence_guess(&look->evidence).confidence > FIRM ||
                               (inked && (look->present > FIRM || stk_is_in_plain_view(surveyed))));
}

/* Noise on the table can pass for an end, and would renumber every layer. */
static bool has_firm_block(const StkSurvey *survey, int layer)
{
    const StkSurveyed *slots = survey->slots[layer];
    return is_firm(&slots[0]) || is_firm(&slots[1]) || is_firm(&slots[2]);
}

/* A checked cloth can pass for one end, but not for two, nor for a face that is known. */
static bool is_flimsy_base(const StkSurvey *survey)
{
    int found = 0;
    float confidence = 0;
    for (const StkSurveyed *slot = survey->slots[0]; slot < survey->slots[0] + STK_SLOTS; slot++) {
        found += slot->found;
        confidence += slot->found ? stk_evidence_guess(&slot->look.evidence).confidence : 0;
    }
    return found == 1 && confidence < (survey->unfamiliar_print ? 0.3F : 0.6F);
}

static void survey_layer(StkSurvey *survey, StkEndReader *reader, const StkView *view, int layer)
{
    for (int slot = 0; slot < STK_SLOTS; slot++)
        if (!survey->slots[layer][slot].found)
            stk_survey_slot(survey, reader, view, layer, slot, true);
}

/* A layer in which the finder marked nothing counts only if a face in it can be read. */
static bool discover_layer(StkSurvey *survey, StkEndReader *reader, const StkView *view, int layer)
{
    survey_layer(survey, reader, view, layer);
    for (int slot = 0; slot < STK_SLOTS; slot++) {
        const StkSurveyed *surveyed = &survey->slots[layer][slot];
        if (surveyed->found && stk_evidence_guess(&surveyed->look.evidence).confidence > 0.8F)
            return true;
    }
    memset(survey->slots[layer], 0, sizeof survey->slots[layer]);
    return false;
}

static void extend(StkSurvey *survey, StkEndReader *reader, const StkView *view)
{
    while (survey->layers < STK_MAX_LAYERS - EXTRA_LAYERS) {
        stk_survey_rebase(survey, -1);
        if (!discover_layer(survey, reader, view, 0))
            break;
    }
    while (survey->layers < STK_MAX_LAYERS - EXTRA_LAYERS &&
           discover_layer(survey, reader, view, survey->layers))
        survey->layers++;
    while (survey->layers > 0 && !has_firm_block(survey, survey->layers - 1))
        memset(survey->slots[--survey->layers], 0, sizeof survey->slots[0]);
    while (survey->layers > 0 && (!has_firm_block(survey, 0) || is_flimsy_base(survey)))
        stk_survey_rebase(survey, 1);
}

/* A print that was taught on another set is put aside. */
static void check_print(StkSurvey *survey)
{
    StkPrintTally sides[STK_SIDE_COUNT] = {0};
    for (int layer = 0; layer < survey->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (stk_is_in_plain_view(&survey->slots[layer][slot]))
                stk_print_tally(&sides[stk_lattice_side(&survey->lattice, layer)],
                                &survey->slots[layer][slot].look.match);
    if (survey->print && stk_print_fits(survey->print, sides))
        survey->unfamiliar_print = false;
    else
        survey->print = NULL;
}

void stk_survey_tower(StkSurvey *survey, StkEndReader *reader, const StkView *view,
                      const StkAssembly *assembly, const StkLighting *lighting,
                      const StkPrint *print)
{
    *survey = (StkSurvey){.lattice = assembly->lattice,
                          .lighting = *lighting,
                          .print = print,
                          .layers = assembly->layers};
    get_acquainted(survey, reader, view, assembly);
    for (int side = 0; side < STK_SIDE_COUNT && survey->mirrored; side++)
        stk_survey_reverse(survey, (StkSide)side);
    stk_survey_refit(survey);
    for (int layer = 0; layer < survey->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkSurveyed *surveyed = &survey->slots[layer][slot];
            if (surveyed->found)
                stk_survey_slot(survey, reader, view, layer, slot, true);
            if (surveyed->found && stk_slot_is_misplaced(survey, layer, slot))
                surveyed->found = false;
            surveyed->has_home = surveyed->found;
        }
    }
    for (int layer = 0; layer < survey->layers; layer++)
        survey_layer(survey, reader, view, layer);
    extend(survey, reader, view);
    check_print(survey);
    stk_survey_learn_colours(survey);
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
            if (could_not_stand(survey, layer))
                evidence.clarity = 0;
            tower->slots[layer][slot] = (StkSlot){true, stk_evidence_guess(&evidence)};
        }
    }
}

/* What is not even sure of its colour may be no block at all, so finding it earns little. */
static float worth_of(const StkGuess *guess)
{
    return (guess->colour_sure ? 0.75F : 0) + 0.25F * guess->confidence;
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

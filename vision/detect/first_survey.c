#include "vision/detect/first_survey.h"

#include <string.h>

#include "vision/classify/plastic.h"
#include "vision/detect/slot_search.h"

/* Layers that are kept free above the tower, for it to grow into. */
enum {
    EXTRA_LAYERS = 2
};

static const struct {
    float marked_presence; /* the finder's score plus the reader's: one may doubt, not both */
    float firm;            /* probability; a pattern on the cloth gets less */
    float least_contrast;  /* of ink to plastic; noise gives up to 1.2 */
    float dark_noise;      /* of full scale; in a shadow, noise has such contrast */
    float mirrored;        /* probability; under a half, as a 1 looks the same either way */
    float lone_base;       /* probability of its kind that a lone block at the base needs */
    float unmarked;        /* the same, in a layer that the finder missed */
    float core;            /* share of a block's top that is clear of its edges */
    float agreement;       /* for each layer; a lattice that is a row off gets less. See corner.h */
    float thin; /* share of their area that ends show; with less on one side, rows are mistaken */
} SURVEY = {.thin = 0.2F,
            .agreement = 0.55F,
            .marked_presence = 1.15F,
            .firm = 0.9F,
            .least_contrast = 1.25F,
            .dark_noise = 0.03F,
            .mirrored = 0.35F,
            .lone_base = 0.6F,
            .unmarked = 0.8F,
            .core = 0.7F};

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
            surveyed->look.present + end->score > SURVEY.marked_presence;
        surveyed->home = surveyed->look.end;
        mirrored += surveyed->look.present * (surveyed->look.mirrored - SURVEY.mirrored);
        card += surveyed->look.present * (surveyed->look.card - 0.5F);
    }
    survey->mirrored = mirrored > 0;
    survey->unfamiliar_print = card < 0;
    stk_survey_learn_colours(survey);
}

static bool is_firm(const StkSurveyed *surveyed)
{
    const StkLook *look = &surveyed->look;
    bool inked =
        stk_grey(look->ink) > SURVEY.least_contrast * stk_grey(look->body) + SURVEY.dark_noise;
    return surveyed->found &&
           (stk_evidence_guess(&look->evidence).confidence > SURVEY.firm ||
            (inked && (look->present > SURVEY.firm || stk_is_in_plain_view(surveyed))));
}

/* Noise on the table can pass for an end, and would renumber every layer. */
static bool has_firm_block(const StkSurvey *survey, int layer)
{
    const StkSurveyed *slots = survey->slots[layer];
    return is_firm(&slots[0]) || is_firm(&slots[1]) || is_firm(&slots[2]);
}

/* A checked cloth, or the hollow side of the lowest block, can pass for ends, but not for a face.
 * They give themselves away by being few, or by making more blocks than a set has. */
static bool is_flimsy_base(const StkSurvey *survey)
{
    int found = 0;
    float confidence = 0;
    for (const StkSurveyed *slot = survey->slots[0]; slot < survey->slots[0] + STK_SLOTS; slot++) {
        found += slot->found;
        if (slot->found)
            confidence = stk_max(confidence, stk_evidence_guess(&slot->look.evidence).confidence);
    }
    int above = stk_survey_count(survey, 0) - found;
    if (above >= STK_FULL_SET - 1 && above + found > STK_FULL_SET)
        return confidence < SURVEY.firm || (found == 1 && above == STK_FULL_SET);
    return found == 1 && confidence < SURVEY.lone_base / (survey->unfamiliar_print ? 2 : 1);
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
        if (surveyed->found &&
            stk_evidence_guess(&surveyed->look.evidence).confidence > SURVEY.unmarked)
            return true;
    }
    memset(survey->slots[layer], 0, sizeof survey->slots[layer]);
    return false;
}

/* From high up, a block on top shows its whole length. An end without one is a lower layer's. */
static void drop_false_top(StkSurvey *survey, const StkView *view)
{
    StkPlastics plastics = stk_plastics_under(&survey->lighting);
    int top = survey->layers - 1;
    for (int slot = 0; slot < STK_SLOTS; slot++) {
        StkSurveyed *surveyed = &survey->slots[top][slot];
        StkColour colour = stk_plastic_in_patch(
            &plastics, view,
            stk_patch_grown(stk_lattice_top_face(&survey->lattice, top, slot), SURVEY.core));
        if (surveyed->found && colour != stk_evidence_guess(&surveyed->look.evidence).block.colour)
            *surveyed = (StkSurveyed){0};
    }
}

static void extend(StkSurvey *survey, StkEndReader *reader, const StkView *view)
{
    const StkLattice *lattice = &survey->lattice;
    while (survey->layers < STK_MAX_LAYERS - EXTRA_LAYERS) {
        stk_survey_rebase(survey, -1);
        if (stk_lattice_shows_ends(lattice, 0) && !discover_layer(survey, reader, view, 0))
            break;
    }
    while (survey->layers < STK_MAX_LAYERS - EXTRA_LAYERS &&
           (!stk_lattice_shows_ends(lattice, survey->layers) ||
            discover_layer(survey, reader, view, survey->layers)))
        survey->layers++;
    for (int dropped = 0; survey->layers > 0; dropped++) {
        if (dropped < EXTRA_LAYERS && survey->layers > STK_FULL_SET / STK_SLOTS &&
            stk_lattice_is_steep(lattice, (float)survey->layers))
            drop_false_top(survey, view);
        if (has_firm_block(survey, survey->layers - 1))
            break;
        memset(survey->slots[--survey->layers], 0, sizeof survey->slots[0]);
    }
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

static bool may_be_miscounted(const StkAssembly *assembly)
{
    return (float)assembly->agreement < SURVEY.agreement * (float)assembly->layers ||
           stk_lattice_least_foreshortening(&assembly->lattice, assembly->layers / 2) < SURVEY.thin;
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
    stk_survey_refit(survey, view);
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
    /* From high up, the reader takes part of a thin end for another, and adds a layer. */
    bool steep = stk_assembly_is_steep(assembly);
    if (!steep || !stk_assembly_is_opening(assembly))
        extend(survey, reader, view);
    survey->steep_merit = steep ? stk_assembly_merit(assembly) : 0;
    survey->miscounted = steep && may_be_miscounted(assembly);
    check_print(survey);
    stk_survey_learn_colours(survey);
}

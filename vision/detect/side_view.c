#include "vision/detect/side_view.h"

#include "vision/classify/plastic.h"

/* Degrees off the corner. Beyond it, the ends on the far side are too narrow to follow. */
static const float GLANCING = 33;

/* A long side lies where the ends of a layer across it would. */
static bool shows_long_side(const StkSurvey *survey, const StkView *view, int layer)
{
    StkLattice across = survey->lattice;
    across.first_side = 1 - across.first_side;
    StkPatch side = stk_lattice_end(&across, layer, 1, 0);
    side.across = stk_scale(side.across, STK_SLOTS - 0.5F);
    side.down = stk_scale(side.down, 0.6F);
    StkPlastics plastics = stk_plastics_under(&survey->lighting);
    return stk_plastic_in_patch(&plastics, view, side) != STK_COLOUR_UNKNOWN;
}

void stk_survey_add_endless_layers(StkSurvey *survey, const StkView *view)
{
    const int full_layers = STK_FULL_SET / STK_SLOTS;
    StkTower tower;
    stk_survey_blocks(survey, &tower);
    bool unplayed = stk_tower_blocks(&tower) + 1 >= (survey->layers + 1) / 2 * STK_SLOTS;
    bool whole = unplayed && survey->layers == full_layers;
    if (!whole && shows_long_side(survey, view, survey->layers))
        survey->layers++;
    /* The lowest layer lies in shadow, so where a whole set is one layer short, that is the one. */
    if (!whole &&
        ((unplayed && survey->layers == full_layers - 1) || shows_long_side(survey, view, -1)))
        stk_survey_rebase(survey, -1);
    for (int layer = 0; layer < survey->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            survey->slots[layer][slot].endless = !stk_lattice_shows_ends(&survey->lattice, layer);
}

void stk_survey_hide_glancing_side(StkSurvey *survey)
{
    StkLattice *lattice = &survey->lattice;
    if (lattice->hidden[STK_LEFT] || lattice->hidden[STK_RIGHT])
        return;
    float off_corner = stk_lattice_off_corner(lattice, (float)survey->layers / 2);
    if (fabsf(off_corner) < GLANCING)
        return;
    lattice->hidden[off_corner > 0 ? STK_LEFT : STK_RIGHT] = true;
    for (int layer = 0; layer < survey->layers; layer++)
        for (StkSurveyed *slot = survey->slots[layer]; slot < survey->slots[layer] + STK_SLOTS;
             slot++)
            if (!stk_lattice_shows_ends(lattice, layer))
                *slot = (StkSurveyed){.endless = slot->found || layer < survey->layers - 1 ||
                                                 survey->layers == STK_FULL_SET / STK_SLOTS};
}

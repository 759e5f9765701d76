#include "vision/detect/side_view.h"

#include <string.h>

#include "vision/classify/plastic.h"

/* The share of its area that an end shows, below which it is too thin to follow: 35 degrees off the
 * corner from a table's usual height. From high up, no neighbour stands before it, and less will
 * do. */
static const float GLANCING = 0.13F;
static const float GLANCING_FROM_HIGH = 0.05F;

static bool shows_long_side(const StkSurvey *survey, const StkView *view, int layer)
{
    StkPatch side = stk_lattice_long_side(&survey->lattice, layer);
    side.down = stk_scale(side.down, 0.6F);
    StkPlastics plastics = stk_plastics_under(&survey->lighting);
    StkColour colour = stk_plastic_in_patch(&plastics, view, side);
    /* It ends with the tower, as a cloth or a shirt of that colour does not. */
    int running_on = 0;
    for (int way = -1; way <= 1; way += 2) {
        StkPatch beside = {stk_patch_point(side, 2 * (float)way, 0), stk_scale(side.across, 0.5F),
                           side.down};
        running_on += stk_plastic_in_patch(&plastics, view, beside) == colour;
    }
    return colour != STK_COLOUR_UNKNOWN && running_on < 2;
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

static float off_corner(const StkSurvey *survey)
{
    return stk_lattice_off_corner(&survey->lattice, (float)survey->layers / 2);
}

bool stk_survey_has_glancing_side(const StkSurvey *survey)
{
    const StkLattice *lattice = &survey->lattice;
    int middle = survey->layers / 2;
    return !lattice->hidden[STK_LEFT] && !lattice->hidden[STK_RIGHT] &&
           stk_lattice_least_foreshortening(lattice, middle) <
               (stk_lattice_is_steep(lattice, (float)middle) ? GLANCING_FROM_HIGH : GLANCING);
}

static bool has_end(const StkSurvey *survey, int layer)
{
    const StkSurveyed *slots = survey->slots[layer];
    return slots[0].found || slots[1].found || slots[2].found;
}

void stk_survey_hide_glancing_side(StkSurvey *survey, const StkView *view)
{
    if (!stk_survey_has_glancing_side(survey))
        return;
    survey->lattice.hidden[off_corner(survey) > 0 ? STK_LEFT : STK_RIGHT] = true;
    for (int layer = 0; layer < survey->layers; layer++)
        if (!stk_lattice_shows_ends(&survey->lattice, layer))
            memset(survey->slots[layer], 0, sizeof survey->slots[layer]);
    while (survey->layers > 1 && !has_end(survey, survey->layers - 1))
        survey->layers--;
    while (survey->layers > 1 && !has_end(survey, 0))
        stk_survey_rebase(survey, 1);
    stk_survey_refit(survey, view);
    stk_survey_add_endless_layers(survey, view);
}

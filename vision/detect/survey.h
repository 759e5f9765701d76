/* A tower in view: its lattice, its light, and the latest look at each slot. */
#ifndef STACKO_VISION_DETECT_SURVEY_H
#define STACKO_VISION_DETECT_SURVEY_H

#include "vision/classify/lighting.h"
#include "vision/detect/assembly.h"
#include "vision/reading.h"

typedef struct {
    bool found; /* the latest look saw an end of this slot's own */
    StkLook look;
    bool has_home;     /* this or an earlier look did, */
    StkPatch home;     /* and saw it here, */
    bool was_plain;    /* beyond doubt, */
    StkEvidence known; /* and saw this */
    bool endless;      /* it holds a block whose end cannot be read from here */
    bool turned; /* by a quarter, against the lattice, since some layer was laid the wrong way */
} StkSurveyed;

typedef struct {
    StkLattice lattice;
    StkLighting lighting;
    const StkPrint *print; /* a taught print that fits this tower, or NULL */
    bool mirrored;
    bool unfamiliar_print;
    bool miscounted;   /* its layers may be, as it is seen from high up */
    float steep_merit; /* of its assembly if it is seen from high up, else 0 */
    int layers;
    StkSurveyed slots[STK_MAX_LAYERS][STK_SLOTS];
} StkSurvey;

/* Looks at one slot again: where its end last was, and then along the way that it could slide.
 * Unless `thorough`, it stops at the first look that shows no trace of an end. */
void stk_survey_slot(StkSurvey *survey, StkEndReader *reader, const StkView *view, int layer,
                     int slot, bool thorough);

/* Renumbers the layers so that `lowest`, which may be negative, becomes 0. */
void stk_survey_rebase(StkSurvey *survey, int lowest);

/* Makes the slots of one side count from its other end. */
void stk_survey_reverse(StkSurvey *survey, StkSide side);

/* Takes it from a view's coordinates to its frame's. */
void stk_survey_transform(StkSurvey *survey, StkPatch pose);

/* Fits the lattice again, and learns the colours again, from the ends found. */
void stk_survey_refit(StkSurvey *survey, const StkView *view);
void stk_survey_learn_colours(StkSurvey *survey);

/* Whether enough of the end shows for the colours and the ink on it to be its own. */
bool stk_is_in_plain_view(const StkSurveyed *surveyed);

/* How many ends were found, each with at least that probability of being one. */
int stk_survey_count(const StkSurvey *survey, float presence);

/* Whether an end that was found earlier is missing now. */
bool stk_survey_has_block_out(const StkSurvey *survey);

/* The highest layer that holds a block, counted from 0. */
int stk_top_layer(const StkSurvey *survey);

/* The lowest layer that can be seen: from above, the top hides the rest. */
int stk_lowest_layer(const StkSurvey *survey);

/* Pixels to a block's width, in the middle of what can be seen. */
float stk_survey_width(const StkSurvey *survey);

/* Where the slot's end is, or would be. */
static inline StkPatch stk_survey_end(const StkSurvey *survey, int layer, int slot)
{
    const StkSurveyed *surveyed = &survey->slots[layer][slot];
    return surveyed->has_home ? surveyed->home : stk_lattice_end(&survey->lattice, layer, slot, 0);
}

/* All that the latest look at a slot says, with the learnt colours and the print allowed for. */
StkEvidence stk_survey_evidence(const StkSurvey *survey, int layer, int slot);

/* About the number of blocks that are sure: of two surveys of one picture, the better has more. */
float stk_survey_merit(const StkSurvey *survey);

/* The blocks whose ends were found. */
void stk_survey_blocks(const StkSurvey *survey, StkTower *tower);

/* Fills all of `reading` but its tower, which says how many layers there are. */
void stk_survey_describe(const StkSurvey *survey, const StkView *view, StkReading *reading);

#endif

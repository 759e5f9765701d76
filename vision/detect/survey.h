/* A tower in view: its lattice, its light, and the latest look at each slot. */
#ifndef STACKO_VISION_DETECT_SURVEY_H
#define STACKO_VISION_DETECT_SURVEY_H

#include "vision/classify/lighting.h"
#include "vision/detect/assembly.h"
#include "vision/reading.h"

typedef struct {
    bool found; /* the latest look saw an end of this slot's own */
    StkLook look;
    bool has_home;  /* this or an earlier look did, */
    StkPatch home;  /* and saw it here, */
    bool was_plain; /* beyond doubt */
} StkSurveyed;

typedef struct {
    StkLattice lattice;
    StkLighting lighting;
    const StkPrint *print; /* a taught print that fits this tower, or NULL */
    bool mirrored;
    bool unfamiliar_print;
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

/* Fits the lattice again, and learns the colours again, from the ends found. */
void stk_survey_refit(StkSurvey *survey);
void stk_survey_learn_colours(StkSurvey *survey);

/* Whether enough of the end shows for the colours and the ink on it to be its own. */
bool stk_is_in_plain_view(const StkSurveyed *surveyed);

/* Where the slot's end is, or would be. */
StkPatch stk_survey_end(const StkSurvey *survey, int layer, int slot);

/* All that the latest look at a slot says, with the learnt colours and the print allowed for. */
StkEvidence stk_survey_evidence(const StkSurvey *survey, int layer, int slot);

/* About the number of blocks that are sure: of two surveys of one picture, the better has more. */
float stk_survey_merit(const StkSurvey *survey);

/* The blocks that were found. */
void stk_survey_blocks(const StkSurvey *survey, StkTower *tower);

/* Fills all of `reading` but its tower, which says how many layers there are. */
void stk_survey_describe(const StkSurvey *survey, const StkView *view, StkReading *reading);

#endif

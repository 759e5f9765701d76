/* Recognises a known tower in a new survey, whichever corner the camera now looks at. */
#ifndef STACKO_VISION_DETECT_ALIGNMENT_H
#define STACKO_VISION_DETECT_ALIGNMENT_H

#include "vision/detect/survey.h"

typedef struct {
    int offset;       /* add it to the survey's layers to get the known ones */
    bool reversed[2]; /* slots run the other way, in the survey's even and odd layers */
    int agreeing;     /* blocks that lie where they are known to */
    bool same_tower;
} StkAlignment;

StkAlignment stk_align(const StkSurvey *survey, const StkTower *known);

/* Renumbers the survey's layers and slots to be the known tower's. */
void stk_alignment_apply(const StkAlignment *alignment, StkSurvey *survey);

#endif

/* Finds the end of the block in one slot, which may have slid along its length. */
#ifndef STACKO_VISION_SLOT_SEARCH_H
#define STACKO_VISION_SLOT_SEARCH_H

#include "vision/survey.h"

/* An end that belongs to another slot of `survey` is never taken for this one's. */
StkSurveyed stk_search_slot(const StkSurvey *survey, StkEndReader *reader, const StkView *view,
                            int layer, int slot);

#endif

/* A tower seen nearly face-on: every second layer shows its ends, and the rest a long side. */
#ifndef STACKO_VISION_DETECT_SIDE_VIEW_H
#define STACKO_VISION_DETECT_SIDE_VIEW_H

#include "vision/detect/survey.h"

/* Fills the layers that show no ends: those between the others, and one on top or at the base
 * where a long side shows. */
void stk_survey_add_endless_layers(StkSurvey *survey, const StkView *view);

/* Whether one side is seen at so flat an angle that its ends cannot be trusted. */
bool stk_survey_has_glancing_side(const StkSurvey *survey);

/* Gives up the ends of such a side, if there is one, and counts the layers again without them. */
void stk_survey_hide_glancing_side(StkSurvey *survey, const StkView *view);

#endif

/* Tells a tower that stands on its head in the picture, as it does to a camera hung upside down. */
#ifndef STACKO_VISION_DETECT_UPRIGHT_H
#define STACKO_VISION_DETECT_UPRIGHT_H

#include "vision/detect/survey.h"

bool stk_is_upside_down(const StkSurvey *survey, const StkView *view);

#endif

/* The first reading of a tower that has just been found. */
#ifndef STACKO_VISION_DETECT_FIRST_SURVEY_H
#define STACKO_VISION_DETECT_FIRST_SURVEY_H

#include "vision/detect/survey.h"

/* Reads every slot of `assembly`, and any layer above or below that it lacks. `print` may be NULL,
 * and must outlive the survey. */
void stk_survey_tower(StkSurvey *survey, StkEndReader *reader, const StkView *view,
                      const StkAssembly *assembly, const StkLighting *lighting,
                      const StkPrint *print);

#endif

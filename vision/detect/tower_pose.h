/* Where a surveyed tower's blocks lie over the table, for vision/balance.h. */
#ifndef STACKO_VISION_DETECT_TOWER_POSE_H
#define STACKO_VISION_DETECT_TOWER_POSE_H

#include "vision/balance.h"
#include "vision/detect/survey.h"

void stk_survey_pose(const StkSurvey *survey, StkTowerPose *pose);

#endif

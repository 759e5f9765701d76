/* Calibration from each kind of SOURCE. Errors are those of stk_calibrator_finish() or of the
 * source, after its name. */
#ifndef STACKO_APP_CALIBRATE_SOURCES_H
#define STACKO_APP_CALIBRATE_SOURCES_H

#include "calib/calibration.h"
#include "referee/text/text.h"

/* A photo, or the first minute of a video. */
bool stk_calibrate_from_file(const char *path, const StkCalibrationRequest *request,
                             StkCalibration *result, GError **error);

/* `source` is as for `stacko live`, and may be NULL. Says on standard error what the camera does.
 * A `source` that turns out to be a file is calibrated from as one. */
bool stk_calibrate_from_camera(const char *source, int mains, StkLang lang,
                               const StkCalibrationRequest *request, StkCalibration *result,
                               GError **error);

#endif

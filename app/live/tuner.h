/* Looks after a live table's picture: measures the aim, calibrates when asked, and holds the camera
 * for as long as a profile suits what it sees. Runs on the default main context. */
#ifndef STACKO_APP_LIVE_TUNER_H
#define STACKO_APP_LIVE_TUNER_H

#include "app/live/active_profile.h"
#include "app/live/calibration_run.h"

/* The latest calibration. */
typedef struct {
    int number; /* counts from 1; 0 before the first */
    bool working;
    StkCalibration result; /* as stk_calibrator_finish() leaves it */
    GError *failure;       /* of the calibration */
    GError *unsaved;       /* the profile is in use, but could not be written */
    const StkSteady *steady;
} StkTuning;

typedef struct StkTuner StkTuner;

/* Borrows `input` and `profile_name`, which is that of --profile, or NULL. Gives the input the
 * profile and the mark that were kept for it. Free it before the input is cleared. */
StkTuner *stk_tuner_new(StkInput *input, const char *profile_name, int mains);
void stk_tuner_free(StkTuner *tuner);

/* The aim at `sight`, the input's latest. What needs pixels is up to a second old, and is measured
 * only while somebody asks. */
StkAim stk_tuner_aim(StkTuner *tuner, const StkSight *sight);

/* The frame that the aim was last measured on, and what vision read in it; NULL without a tower. */
GstSample *stk_tuner_still(const StkTuner *tuner, const StkReading **reading);

StkActiveProfile *stk_tuner_profile(StkTuner *tuner);

/* Takes the labels and what is confirmed from `request`. Returns false if a calibration is under
 * way. */
bool stk_tuner_calibrate(StkTuner *tuner, StkCalibrationRequest request);
const StkTuning *stk_tuner_tuning(const StkTuner *tuner);

#endif

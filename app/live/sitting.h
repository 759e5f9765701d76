/* One calibration from a live source: steadies the camera, and learns from a few of its frames on
 * another thread. Use it from the main context, where it also reports. */
#ifndef STACKO_APP_LIVE_SITTING_H
#define STACKO_APP_LIVE_SITTING_H

#include "app/live/steady.h"
#include "calib/calibration.h"

/* As stk_calibrator_finish() leaves them; `error` is NULL on success. It may free the sitting. */
typedef void (*StkSittingDone)(void *user, const StkCalibration *result, const GError *error);

typedef struct StkSitting StkSitting;

/* Borrows `eye` and `steady`. */
StkSitting *stk_sitting_begin(StkEye *eye, StkSteady *steady, const StkCalibrationRequest *request,
                              StkSittingDone done, void *user);

/* `done` is not called after this. */
void stk_sitting_free(StkSitting *sitting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkSitting, stk_sitting_free)

#endif

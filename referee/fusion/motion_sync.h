/* Aligns two recordings by when things move in them, which needs no tower to have been read.
 * Private to fusion/. */
#ifndef STACKO_REFEREE_FUSION_MOTION_SYNC_H
#define STACKO_REFEREE_FUSION_MOTION_SYNC_H

#include "referee/fusion/recordings.h"

typedef enum {
    STK_MOTION_UNTOLD,
    STK_MOTION_MATCHES, /* one shift fits clearly better than any other */
    STK_MOTION_DIFFERS, /* much moves in both, and no shift fits */
} StkMotionMatch;

/* Tries shifts of up to `most_apart` seconds. `shift` is as stk_sync_recordings() gives it. */
StkMotionMatch stk_sync_by_motion(const StkWatched *first, const StkWatched *second,
                                  double most_apart, double *shift);

#endif

/* Aligns two recordings by when things move in them, which needs no tower to have been read.
 * Private to fusion/. */
#ifndef STACKO_REFEREE_FUSION_MOTION_SYNC_H
#define STACKO_REFEREE_FUSION_MOTION_SYNC_H

#include "referee/fusion/recordings.h"

/* False unless one shift, of at most `most_apart` seconds, fits clearly better than any other. */
bool stk_sync_by_motion(const StkWatched *first, const StkWatched *second, double most_apart,
                        double *shift);

#endif

/* Watches a recording: file ! decoder ! stackovision, with the observations taken off the bus. */
#ifndef STACKO_PIPELINES_RECORDING_ANALYSIS_H
#define STACKO_PIPELINES_RECORDING_ANALYSIS_H

#include "pipelines/recording/playback.h"
#include "pipelines/recording/track.h"

typedef struct {
    const char *path;
    StkSpan span;
    StkProgress progress;
    const StkVisionOptions *vision; /* may be NULL; its trace runs on a streaming thread */
    StkTrack *track;                /* is filled as the frames go by */
    /* Runs on the caller's thread. `seen_at` is the time of the frame that confirmed it, and
     * `reading` that of the last tower in view. */
    void (*observe)(void *user, const StkObservation *observation, double seen_at,
                    const StkReading *reading);
    void *user;
} StkAnalysis;

/* See stk_play(). */
bool stk_analyse(const StkAnalysis *analysis, StkPlayed *played, GError **error);

#endif

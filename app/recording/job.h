/* The work of `stacko analyze` on one file: watch it, print the calls, write what was asked for. */
#ifndef STACKO_APP_RECORDING_JOB_H
#define STACKO_APP_RECORDING_JOB_H

#include "app/cli/options.h"
#include "pipelines/recording/playback.h"
#include "vision/options.h"

typedef enum {
    STK_OUTPUT_RECORD,
    STK_OUTPUT_SUBTITLES,
    STK_OUTPUT_REPORT,
    STK_OUTPUT_FILM,
    STK_OUTPUT_COUNT,
} StkOutputKind;

typedef struct {
    const char *path;
    const StkOptions *options;
    const StkNotes *notes;
    StkSpan span;
    StkTrace trace;
    char *const *outputs; /* by StkOutputKind; NULL where none is wanted */
} StkJob;

/* Prints its own errors, and returns the exit status. */
int stk_job_run(const StkJob *job);

#endif

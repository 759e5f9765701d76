/* The work of `stacko analyze` on one file: watch it, print the calls, write what was asked for. */
#ifndef STACKO_APP_RECORDING_JOB_H
#define STACKO_APP_RECORDING_JOB_H

#include "app/cli/options.h"
#include "app/recording/exports.h"
#include "vision/options.h"

typedef struct {
    const char *path;
    const StkOptions *options;
    const StkNotes *notes;
    StkSpan span;
    StkTrace trace;
    const StkExports *exports;
} StkJob;

/* Prints its own errors, and returns the exit status. */
int stk_job_run(const StkJob *job);

#endif

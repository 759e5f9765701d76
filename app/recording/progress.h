/* A progress bar on standard error. It shows only on a terminal. */
#ifndef STACKO_APP_RECORDING_PROGRESS_H
#define STACKO_APP_RECORDING_PROGRESS_H

#include "pipelines/recording/playback.h"

/* `label` is a few words that outlive the work. */
StkProgress stk_progress_bar(const char *label);

/* Takes the bar off the screen; call it before printing, and when the work is done. */
void stk_progress_clear(void);

#endif

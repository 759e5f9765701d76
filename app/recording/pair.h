/* `analyze A --also B`: watches two recordings of one game, and reports what they show together. */
#ifndef STACKO_APP_RECORDING_PAIR_H
#define STACKO_APP_RECORDING_PAIR_H

#include "pipelines/recording/analysis.h"

/* As stk_analyse(), on the clock of `first`, but nothing is observed until both have been watched.
 * Fails for two different games. Where one shows too little to tell, warns and goes by the other.
 */
bool stk_analyse_pair(const StkAnalysis *first, const char *second, StkPlayed *played,
                      GError **error);

#endif

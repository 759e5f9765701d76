/* `analyze --annotate`: the recording with the calls drawn on it. It is made in a second pass, so
 * that each call shows at the moment of its move, and as it stands after every correction. */
#ifndef STACKO_APP_RECORDING_FILM_H
#define STACKO_APP_RECORDING_FILM_H

#include "pipelines/recording/analysis.h"
#include "referee/core/referee.h"

/* `analysis` has run, and `referee` has taken its observations. */
bool stk_film_write(const StkAnalysis *analysis, const StkReferee *referee, StkLang lang,
                    const char *path, GError **error);

#endif

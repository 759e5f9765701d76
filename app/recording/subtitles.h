/* `--subtitles`: the calls as WebVTT captions. */
#ifndef STACKO_APP_RECORDING_SUBTITLES_H
#define STACKO_APP_RECORDING_SUBTITLES_H

#include "referee/core/referee.h"

bool stk_subtitles_write(const StkReferee *referee, StkLang lang, const char *path, GError **error);

#endif

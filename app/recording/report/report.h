/* `--report`: the games as one HTML page that needs no other file and runs no script. */
#ifndef STACKO_APP_RECORDING_REPORT_REPORT_H
#define STACKO_APP_RECORDING_REPORT_REPORT_H

#include "referee/core/referee.h"

/* The pictures come from the recording that a game's details name. If that is gone, this warns and
 * draws the towers instead, as it does for a game that had none. */
bool stk_report_write(const StkReferee *referee, StkLang lang, const char *path, GError **error);

/* The page of one game. It has drawings, since decoding a recording would take too long to wait
 * for. */
GBytes *stk_report_of_game(const StkReferee *referee, int game, StkLang lang);

#endif

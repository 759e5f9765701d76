/* Reads the lines of a record back into a referee. Private to app/game/. */
#ifndef STACKO_APP_GAME_RECORD_READER_H
#define STACKO_APP_GAME_RECORD_READER_H

#include "app/game/referee.h"

/* As stk_record_parse(). `kept` gets the length of the text without a torn last line. */
StkReferee *stk_record_read(const char *text, size_t length, const char *name, size_t *kept,
                            char **warning, GError **error);

/* Whether the text begins as a record of any format does. */
bool stk_record_has_header(const char *text, size_t length);

#endif

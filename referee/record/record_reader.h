/* Reads the lines of a record back into a referee. Private to referee/. */
#ifndef STACKO_REFEREE_RECORD_RECORD_READER_H
#define STACKO_REFEREE_RECORD_RECORD_READER_H

#include "referee/record/record.h"

/* As stk_record_parse(). `kept` gets the length of the text without a torn last line. */
StkReferee *stk_record_read(const char *text, size_t length, const char *name, size_t *kept,
                            char **warning, GError **error);

/* As stk_record_visit(). */
bool stk_record_read_singly(const char *text, size_t length, const char *name, StkGameVisitor visit,
                            void *user, char **warning, GError **error);

/* Whether the text begins as a record of any format does. */
bool stk_record_has_header(const char *text, size_t length);

#endif

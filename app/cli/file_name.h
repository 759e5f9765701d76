/* What the name of a file says of its format. */
#ifndef STACKO_APP_CLI_FILE_NAME_H
#define STACKO_APP_CLI_FILE_NAME_H

#include <glib.h>
#include <stdbool.h>

typedef enum {
    STK_FILE_RECORD,
    STK_FILE_PROFILE,
    STK_FILE_BUNDLE,
    STK_FILE_REPORT,
    STK_FILE_CAPTIONS,
    STK_FILE_CHAPTERS,
    STK_FILE_PICTURE,
    STK_FILE_VIDEO,
    STK_FILE_KIND_COUNT,
} StkFileKind;

/* For messages: "a report". */
const char *stk_file_kind_noun(StkFileKind kind);

/* Whether the name ends in a dot and one of `endings`, such as "jpg jpeg", in any case. */
bool stk_has_ending(const char *path, const char *endings);

/* Fails if the name says a format in which that kind of file is not written. */
bool stk_file_name_check(const char *path, StkFileKind kind, GError **error);

#endif

/* The files that `analyze` and `replay` make of judged games. */
#ifndef STACKO_APP_RECORDING_EXPORTS_H
#define STACKO_APP_RECORDING_EXPORTS_H

#include "app/cli/options.h"
#include "app/recording/recording.h"

/* In an output's name, it stands for the video's name without its folder and ending. */
#define STK_NAME_MARK "{name}"

/* In the order of writing: the quickest first. */
typedef enum {
    STK_OUTPUT_RECORD,
    STK_OUTPUT_SUBTITLES,
    STK_OUTPUT_CHAPTERS,
    STK_OUTPUT_REPORT,
    STK_OUTPUT_CLIPS, /* this and the rest need the video */
    STK_OUTPUT_HIGHLIGHTS,
    STK_OUTPUT_FILM,
    STK_OUTPUT_COUNT,
} StkOutputKind;

typedef struct {
    char *paths[STK_OUTPUT_COUNT]; /* NULL where none is wanted */
    bool append;                   /* to the record */
} StkExports;

void stk_exports_clear(StkExports *exports);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StkExports, stk_exports_clear)

/* As stk_options_parse(), with the options of these files besides the command's own. */
bool stk_exports_parse(StkExports *exports, StkOptions *options, const StkUsage *usage, int argc,
                       char **argv, GError **error);

/* Fills in STK_NAME_MARK. Free with g_free(). */
char *stk_export_path(const char *pattern, const char *video);

/* Refuses, before any work, what cannot be written for `videos`, whose items may be NULL. With
 * `together`, they share one record, one report and one video of highlights. `inputs` holds the
 * other files that the command reads. */
bool stk_exports_check(const StkExports *exports, const GPtrArray *videos, bool together,
                       const GPtrArray *inputs, GError **error);

/* Takes the StkRecording items of one referee. One file that fails does not cost the others.
 * Prints its own errors, and returns the exit status. */
int stk_exports_write(const StkExports *exports, const GPtrArray *recordings);

#endif

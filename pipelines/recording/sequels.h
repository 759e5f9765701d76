/* A recording that a camera split over several files. Its times count on from the first file's, so
 * each later file is a sequel with a start on that clock. */
#ifndef STACKO_PIPELINES_RECORDING_SEQUELS_H
#define STACKO_PIPELINES_RECORDING_SEQUELS_H

#include "pipelines/recording/playback.h"

typedef struct {
    char *path;
    double start; /* INFINITY until the files before it have been played */
} StkSequel;

/* An empty array of StkSequel, which owns their paths. */
GArray *stk_sequels_new(void);
void stk_sequels_add(GArray *sequels, const char *path, double start);

/* What one file holds of a span. */
typedef struct {
    const char *path;
    double start;
    StkSpan span; /* on the file's own clock */
} StkPiece;

/* File 0 is `first`, and the rest are `sequels`, which may be NULL. */
guint stk_piece_count(const GArray *sequels);

/* False if that file holds nothing of `span`. */
bool stk_piece_at(const char *first, const GArray *sequels, guint index, StkSpan span,
                  StkPiece *piece);

#endif

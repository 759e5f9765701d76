/* Files that are there whole or not at all, also after a failure or Ctrl-C. */
#ifndef STACKO_APP_RECORDING_OUTPUT_H
#define STACKO_APP_RECORDING_OUTPUT_H

#include "pipelines/draw/canvas.h"

/* A hidden file beside its destination. Freeing it removes it, and so does a fatal signal. */
typedef struct StkDraft StkDraft;

/* Fails for a destination that another program has locked, as `live` does its record. */
StkDraft *stk_draft_new(const char *destination, GError **error);
const char *stk_draft_path(const StkDraft *draft);
/* Syncs the file, and gives it its destination's name. */
bool stk_draft_publish(StkDraft *draft, GError **error);
void stk_draft_free(StkDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkDraft, stk_draft_free)

/* Writes a whole file through a draft. */
bool stk_output_write(const char *path, const void *data, size_t size, GError **error);

/* A JPEG file if `path` ends like one, and otherwise PNG. */
bool stk_output_picture(const char *path, StkCanvas *canvas, GError **error);

/* Under any of its names, and also if it is not there yet. */
bool stk_is_same_file(const char *a, const char *b);

#endif

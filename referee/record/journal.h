/* A file of lines that survives a power cut and a full disk. Private to referee/. */
#ifndef STACKO_REFEREE_RECORD_JOURNAL_H
#define STACKO_REFEREE_RECORD_JOURNAL_H

#include <glib.h>
#include <stdbool.h>

typedef struct StkJournal StkJournal;

/* Opens or makes the file, with its folder, and locks it against other writers. */
StkJournal *stk_journal_open(const char *path, GError **error);
void stk_journal_free(StkJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkJournal, stk_journal_free)

/* Keeps the first `length` bytes of the file; lines go after them. */
void stk_journal_keep(StkJournal *journal, size_t length);

/* Queues text, which ends with a newline, behind whatever is still unwritten. */
void stk_journal_queue(StkJournal *journal, const char *text);

/* Writes and syncs what is queued. On failure it returns the errno, the file ends with a whole
 * line, and the text stays queued for the next try. */
int stk_journal_flush(StkJournal *journal);

#endif

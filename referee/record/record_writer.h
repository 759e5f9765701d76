/* The lines that a referee writes to its record. Private to referee/. */
#ifndef STACKO_REFEREE_RECORD_RECORD_WRITER_H
#define STACKO_REFEREE_RECORD_RECORD_WRITER_H

#include "referee/core/referee.h"
#include "referee/record/journal.h"

#define STK_RECORD_MAGIC "stacko_record"
enum {
    STK_RECORD_FORMAT = 1,
};

/* From now on each change is appended to `journal`, which the referee takes over. */
void stk_record_follow(StkReferee *referee, StkJournal *journal);

/* As stk_record_text(), with the way to each video from a record at `path`. */
char *stk_record_text_for(const StkReferee *referee, const char *path);

#endif

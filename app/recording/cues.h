/* The referee's calls laid out along a recording, as they stand after every correction: the script
 * of both the subtitles and the annotated video. */
#ifndef STACKO_APP_RECORDING_CUES_H
#define STACKO_APP_RECORDING_CUES_H

#include "app/recording/recording.h"

typedef enum {
    STK_MOOD_PLAIN,
    STK_MOOD_GOOD,
    STK_MOOD_BAD,
    STK_MOOD_DOUBT,
} StkMood;

typedef struct {
    double start;
    double end; /* of `call`; `turn` holds until the next cue */
    char *call; /* one line or several */
    char *turn; /* NULL after the fall */
    StkMood mood;
    bool has_block;
    StkQuad block;     /* the end of the block laid ... */
    double block_time; /* ... where it was at this time */
} StkCue;

/* StkCue items for all games, in their order and never overlapping. Free with g_array_unref(). */
GArray *stk_cues_new(const StkRecording *recording);

/* The cue that began last before `time`, or NULL. */
const StkCue *stk_cue_at(const GArray *cues, double time);

#endif

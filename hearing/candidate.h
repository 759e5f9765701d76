/* A place in a phrase where a word may be. */
#ifndef STACKO_HEARING_CANDIDATE_H
#define STACKO_HEARING_CANDIDATE_H

#include <glib.h>

#include "hearing/word.h"

typedef struct {
    StkWord word;
    int first; /* spectra of the phrase */
    int last;
    float score; /* on the scale of whatever found it */
} StkCandidate;

/* Whether the two share more than half of the shorter. */
static inline bool stk_candidates_overlap(const StkCandidate *a, const StkCandidate *b)
{
    int shared = MIN(a->last, b->last) - MAX(a->first, b->first);
    return 2 * shared > MIN(a->last - a->first, b->last - b->first);
}

#endif

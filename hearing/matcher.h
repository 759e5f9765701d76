/* Finds words in a phrase by their likeness to examples, with dynamic time warping. The room's
 * noise is first added to every example, so that what it drowns counts on neither side. */
#ifndef STACKO_HEARING_MATCHER_H
#define STACKO_HEARING_MATCHER_H

#include "hearing/candidate.h"
#include "hearing/example.h"

typedef struct StkMatcher StkMatcher;

/* `bank` must outlive it. */
StkMatcher *stk_matcher_new(const StkFilterbank *bank);
void stk_matcher_free(StkMatcher *matcher);

/* `stretch` is that of stk_example_spectra(). */
void stk_matcher_add(StkMatcher *matcher, const StkWordExample *example, float stretch);

/* Appends an StkCandidate for each place where an example fits better than just before and after.
 * A score of 1 is a perfect copy with nothing said around it; 0 is no likeness. */
void stk_matcher_search(StkMatcher *matcher, const StkPhrase *phrase, GArray *candidates);

#endif

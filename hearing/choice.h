/* Weighs what the examples and PocketSphinx found in a phrase, and chooses its words. */
#ifndef STACKO_HEARING_CHOICE_H
#define STACKO_HEARING_CHOICE_H

#include "hearing/candidate.h"
#include "hearing/phrases.h"

/* Takes arrays of StkCandidate, and gives one of StkHeard in their order, with times from the start
 * of the phrase. */
GArray *stk_choose_words(const StkPhrase *phrase, const GArray *matched, const GArray *spotted);

#endif

/* The examples that need no teaching: the five words in English, and everyday words that might be
 * taken for them. All are in synthetic voices; scripts/train-words makes them. */
#ifndef STACKO_HEARING_ENGLISH_H
#define STACKO_HEARING_ENGLISH_H

#include "hearing/matcher.h"

void stk_matcher_add_english(StkMatcher *matcher);

#endif

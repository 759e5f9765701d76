/* PocketSphinx's keyword search, for English in voices that no example resembles. The library is
 * loaded at run time, so that it need not be installed, and costs nothing until it is used. */
#ifndef STACKO_HEARING_SPHINX_H
#define STACKO_HEARING_SPHINX_H

#include "hearing/candidate.h"
#include "hearing/phrases.h"

typedef struct StkSphinx StkSphinx;

bool stk_sphinx_is_installed(void);

/* Returns NULL if the library or its model is missing. `bank` must outlive it. */
StkSphinx *stk_sphinx_new(const StkFilterbank *bank);
void stk_sphinx_free(StkSphinx *sphinx);

/* Appends StkCandidates. A score is the logarithm of how much likelier the word is than any run of
 * phonemes. */
void stk_sphinx_search(StkSphinx *sphinx, const StkPhrase *phrase, GArray *candidates);

#endif

/* One saying of a word, kept as the outline of its spectrum. No sound is in it. */
#ifndef STACKO_HEARING_EXAMPLE_H
#define STACKO_HEARING_EXAMPLE_H

#include <glib.h>

#include "hearing/phrases.h"
#include "hearing/word.h"

enum {
    STK_SPECTRA_PER_STEP = 2, /* examples go in steps of 20 ms */
    STK_SHORTEST_EXAMPLE = 8, /* steps */
    STK_LONGEST_EXAMPLE = 60,
    STK_EXAMPLES_PER_WORD = 3, /* that a table teaches */
};

typedef struct {
    StkWord word;
    int steps;
    uint8_t bands[STK_LONGEST_EXAMPLE][STK_BANDS]; /* in thirds of a dB below the peak */
} StkWordExample;

typedef enum {
    STK_EXAMPLE_GOOD,
    STK_EXAMPLE_TOO_QUIET,
    STK_EXAMPLE_TOO_SHORT,
    STK_EXAMPLE_TOO_LONG,
} StkExampleQuality;

/* Fills all of `example` but its word, if it returns STK_EXAMPLE_GOOD. */
StkExampleQuality stk_example_from_phrase(const StkPhrase *phrase, StkWordExample *example);

/* Its `example->steps` spectra, at any volume. `stretch` scales their frequencies, as a shorter
 * throat would. */
void stk_example_spectra(const StkWordExample *example, const StkFilterbank *bank, float stretch,
                         StkSpectrum *spectra);

/* The phrase in steps, less its noise. Returns how many. */
int stk_phrase_steps(const StkPhrase *phrase,
                     StkSpectrum steps[STK_LONGEST_PHRASE / STK_SPECTRA_PER_STEP]);

/* The mean power of the loudest few steps. */
float stk_steps_peak(const StkSpectrum *steps, int count);

/* As text: the word's name, a space, and the bands in Base64. Free with g_free(). */
char *stk_example_to_text(const StkWordExample *example);
bool stk_example_from_text(const char *text, StkWordExample *example);

/* "red", "uno"; "other" for STK_WORD_OTHER. */
const char *stk_word_name(StkWord word);
/* STK_WORD_COUNT if it is the name of none. */
StkWord stk_word_named(const char *name);

#endif

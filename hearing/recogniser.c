#include "hearing/recogniser.h"

#include <math.h>
#include <string.h>

#include "hearing/choice.h"
#include "hearing/english.h"
#include "hearing/sphinx.h"

/* One person teaches, and the whole table plays: men's and children's formants differ this much. */
static const float STRETCHES[] = {0.87F, 0.94F, 1, 1.07F, 1.15F};

/* dB. Examples fit other voices best with their faint parts masked; PocketSphinx uses those. */
static const float MATCHER_PROMINENCE = 18;
static const float SPHINX_PROMINENCE = 25;

/* Stretches for a second try, which has more chances of a false likeness and so must do better. */
static const float RETRIES[] = {0.74F, 0.86F, 1.17F};
static const float RETRY_BELOW = 0.25F; /* all three in units of confidence */
static const float RETRY_HANDICAP = 0.2F;
static const float RETRY_LEAD = 0.2F;
static const float RETRY_PROMINENCE = 10;                /* dB */
static const int LONE_WORD = 90 + 2 * STK_PHRASE_MARGIN; /* spectra */

static const double LONGEST_GAP = 0.3; /* seconds; less is a clock's jitter */

/* Seconds. A word this soon after other talk may be a reply that only sounds like a colour. */
static const double REPLY = 2;

struct StkRecogniser {
    StkRecogniserCallbacks callbacks;
    StkFilterbank bank;
    StkMatcher *matcher;
    StkSphinx *sphinx; /* NULL if it is not installed */
    StkWord learning;

    int16_t window[STK_WINDOW_SAMPLES];
    size_t filled;
    double start; /* the time of the endpointer's first spectrum */
    StkEndpointer endpointer;
    StkPhrase phrase;
    double heard_until;  /* the pieces of a long phrase overlap, and a word counts once */
    double talked_until; /* the end of the last phrase that held none of the words */
};

StkRecogniser *stk_recogniser_new(StkRecogniserCallbacks callbacks)
{
    StkRecogniser *recogniser = g_new0(StkRecogniser, 1);
    recogniser->callbacks = callbacks;
    recogniser->learning = STK_WORD_COUNT;
    recogniser->heard_until = recogniser->talked_until = -INFINITY;
    stk_filterbank_init(&recogniser->bank);
    recogniser->sphinx = stk_sphinx_new(&recogniser->bank);
    stk_recogniser_teach(recogniser, NULL);
    return recogniser;
}

void stk_recogniser_free(StkRecogniser *recogniser)
{
    if (!recogniser)
        return;
    stk_matcher_free(recogniser->matcher);
    stk_sphinx_free(recogniser->sphinx);
    g_free(recogniser);
}

bool stk_recogniser_has_sphinx(void)
{
    return stk_sphinx_is_installed();
}

void stk_recogniser_teach(StkRecogniser *recogniser, const GArray *examples)
{
    stk_matcher_free(recogniser->matcher);
    recogniser->matcher = stk_matcher_new(&recogniser->bank);
    stk_matcher_add_english(recogniser->matcher);
    for (guint i = 0; examples && i < examples->len; i++)
        for (size_t k = 0; k < G_N_ELEMENTS(STRETCHES); k++)
            stk_matcher_add(recogniser->matcher, &g_array_index(examples, StkWordExample, i),
                            STRETCHES[k]);
}

void stk_recogniser_learn(StkRecogniser *recogniser, StkWord word)
{
    recogniser->learning = word;
}

static void learn_phrase(StkRecogniser *recogniser)
{
    StkWordExample example = {.word = recogniser->learning};
    StkExampleQuality quality = stk_example_from_phrase(&recogniser->phrase, &example);
    if (recogniser->callbacks.learnt)
        recogniser->callbacks.learnt(recogniser->callbacks.user, quality,
                                     quality == STK_EXAMPLE_GOOD ? &example : NULL);
}

static GArray *find_words(StkRecogniser *recogniser, float stretch)
{
    const StkFilterbank *bank = &recogniser->bank;
    g_autofree StkPhrase *phrase = g_memdup2(&recogniser->phrase, sizeof *phrase);
    phrase->noise = stk_spectrum_stretched(bank, &phrase->noise, stretch);
    for (int i = 0; i < phrase->count; i++)
        phrase->spectra[i] = stk_spectrum_stretched(bank, &phrase->spectra[i], stretch);

    g_autoptr(GArray) matched = g_array_new(FALSE, FALSE, sizeof(StkCandidate));
    g_autoptr(GArray) spotted = g_array_new(FALSE, FALSE, sizeof(StkCandidate));
    stk_phrase_mask(phrase, bank, SPHINX_PROMINENCE);
    if (recogniser->sphinx)
        stk_sphinx_search(recogniser->sphinx, phrase, spotted);
    stk_phrase_mask(phrase, bank, MATCHER_PROMINENCE);
    stk_matcher_search(recogniser->matcher, phrase, matched);
    return stk_choose_words(phrase, matched, spotted);
}

/* Raises each word's confidence in `best` to that in `words`, and returns the highest of those. */
static float note_confidences(const GArray *words, float best[STK_WORD_COUNT])
{
    float highest = 0;
    for (guint i = 0; i < words->len; i++) {
        const StkHeard *word = &g_array_index(words, StkHeard, i);
        best[word->word] = fmaxf(best[word->word], word->confidence);
        highest = fmaxf(highest, word->confidence);
    }
    return highest;
}

/* Keeps the words that lead every other word of any try. */
static void keep_undisputed(GArray *words, const float best[STK_WORD_COUNT])
{
    for (guint i = words->len; i-- > 0;) {
        StkHeard *word = &g_array_index(words, StkHeard, i);
        float rival = 0;
        for (StkWord other = STK_WORD_RED; other < STK_WORD_COUNT; other++)
            rival = other == word->word ? rival : fmaxf(rival, best[other]);
        word->confidence -= rival;
        word->sure = false;
        if (word->confidence < RETRY_LEAD)
            g_array_remove_index(words, i);
    }
}

/* A lone word that is barely believed may be a child's, or a very deep voice's. */
static GArray *find_words_in_any_voice(StkRecogniser *recogniser)
{
    const StkPhrase *phrase = &recogniser->phrase;
    float best[STK_WORD_COUNT] = {0};
    GArray *words = find_words(recogniser, 1);
    float highest = note_confidences(words, best);
    if (highest >= RETRY_BELOW || words->len > 1 || phrase->count > LONE_WORD ||
        phrase->prominence < RETRY_PROMINENCE)
        return words;
    for (size_t i = 0; i < G_N_ELEMENTS(RETRIES); i++) {
        GArray *others = find_words(recogniser, RETRIES[i]);
        for (guint k = 0; k < others->len; k++)
            g_array_index(others, StkHeard, k).confidence -= RETRY_HANDICAP;
        float confidence = note_confidences(others, best);
        g_array_unref(confidence > highest ? words : others);
        words = confidence > highest ? others : words;
        highest = fmaxf(highest, confidence);
    }
    keep_undisputed(words, best);
    return words;
}

static void search_phrase(StkRecogniser *recogniser)
{
    const StkPhrase *phrase = &recogniser->phrase;
    g_autoptr(GArray) words = find_words_in_any_voice(recogniser);
    double start = recogniser->start + (double)phrase->first / STK_SPECTRA_PER_SECOND;
    for (guint i = 0; i < words->len; i++) {
        StkHeard *word = &g_array_index(words, StkHeard, i);
        word->start = fmax(word->start + start, recogniser->start);
        word->end += start;
        word->sure &= word->start - recogniser->talked_until > REPLY;
        if ((word->start + word->end) / 2 < recogniser->heard_until)
            continue;
        recogniser->heard_until = word->end;
        recogniser->callbacks.heard(recogniser->callbacks.user, word);
    }
    if (words->len == 0 && phrase->prominence >= RETRY_PROMINENCE)
        recogniser->talked_until =
            start + (double)(phrase->count - STK_PHRASE_MARGIN) / STK_SPECTRA_PER_SECOND;
}

static void take_phrase(StkRecogniser *recogniser)
{
    if (recogniser->learning == STK_WORD_COUNT)
        search_phrase(recogniser);
    else
        learn_phrase(recogniser);
}

void stk_recogniser_flush(StkRecogniser *recogniser)
{
    while (stk_endpointer_drain(&recogniser->endpointer, &recogniser->bank, &recogniser->phrase))
        take_phrase(recogniser);
    memset(&recogniser->endpointer, 0, sizeof recogniser->endpointer);
    recogniser->filled = 0;
    recogniser->heard_until = recogniser->talked_until = -INFINITY;
}

void stk_recogniser_feed(StkRecogniser *recogniser, const int16_t *samples, size_t count,
                         double time)
{
    double fed = (double)recogniser->endpointer.count / STK_SPECTRA_PER_SECOND +
                 (double)recogniser->filled / STK_SAMPLE_RATE;
    if (fed == 0 || fabs(time - recogniser->start - fed) > LONGEST_GAP) {
        stk_recogniser_flush(recogniser);
        recogniser->start = time;
    }
    for (size_t i = 0; i < count; i++) {
        recogniser->window[recogniser->filled++] = samples[i];
        if (recogniser->filled < STK_WINDOW_SAMPLES)
            continue;
        StkSpectrum spectrum = stk_spectrum_of(&recogniser->bank, recogniser->window);
        recogniser->filled -= STK_HOP_SAMPLES;
        memmove(recogniser->window, recogniser->window + STK_HOP_SAMPLES,
                recogniser->filled * sizeof *recogniser->window);
        if (stk_endpointer_add(&recogniser->endpointer, &recogniser->bank, &spectrum,
                               &recogniser->phrase))
            take_phrase(recogniser);
    }
}

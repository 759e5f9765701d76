#include "hearing/choice.h"

#include <math.h>

/* Evidence is on the scale of the matcher's scores. The weights were fitted to the tuning voices of
 * tests/hearing/voices.py, in noise, and to ten minutes of other talk. */
static const float BELIEVED = 0.17F;
static const float PLAIN = 0.47F;
static const float LEAST_LEAD = 0.03F; /* over the next word: with less, saying nothing is better */
static const float SURE_LEAD = 0.15F;

/* One way to believe a word: it is like its examples, and no everyday word is more so. */
static const float SPHINX_SUPPORT = 0.0012F; /* for each nat */
static const float RIVAL_WEIGHT = 1;
/* The other, for a voice unlike any example: PocketSphinx finds it. */
static const float SPHINX_BASE = 0.04F;
static const float SPHINX_WEIGHT = 0.0047F; /* for each nat */
static const float LIKENESS_SUPPORT = 0.4F;

/* In nats. PocketSphinx hears "blue" in any rumble, and gives little for the short "UNO". */
static const float SPHINX_BIAS[STK_WORD_COUNT] = {0, -6, 0, 4, 20};
static const float NOT_SPOTTED = -20;
static const float SPHINX_AGREES = 15;

/* "Blue" is short and dull, and so fits a piece of any other word best. */
static const float BLUE_HANDICAP = 0.03F;

/* Running talk holds many chance likenesses, so each second of it around a word counts against. */
static const float TALK_COST = 0.3F;
static const float LONGEST_TALK = 2; /* seconds */
static const float ECHO = 0.1F;      /* seconds by which a phrase outlasts its only word */
static const float ALONE = 0.12F;    /* seconds of talk around a word that can still be sure */

static const float BACKGROUND = 6; /* dB below the rest of its phrase: another talker's word */

/* A word that hardly stands out of the noise resembles every example. */
static const float CLEAR_PROMINENCE = 11;  /* dB */
static const float FAINTNESS_COST = 0.08F; /* for each dB less */

typedef struct {
    const StkPhrase *phrase;
    const GArray *matched;
    const GArray *spotted;
    int call_length; /* spectra from "UNO" to the end of its colour, when they are tried as a pair
                      */
} Findings;

/* The mean of the word's two best examples, since one alone may be a fluke. */
static float likeness(const Findings *found, StkWord word, const StkCandidate *place)
{
    float best[2] = {0};
    for (guint i = 0; i < found->matched->len; i++) {
        const StkCandidate *other = &g_array_index(found->matched, StkCandidate, i);
        if (other->word != word || !stk_candidates_overlap(other, place))
            continue;
        best[1] = fmaxf(best[1], fminf(best[0], other->score));
        best[0] = fmaxf(best[0], other->score);
    }
    return (best[0] + best[1]) / 2;
}

static float sphinx_score(const Findings *found, StkWord word, const StkCandidate *place)
{
    float best = NOT_SPOTTED;
    for (guint i = 0; i < found->spotted->len; i++) {
        const StkCandidate *other = &g_array_index(found->spotted, StkCandidate, i);
        if (other->word == word && stk_candidates_overlap(other, place))
            best = fmaxf(best, other->score);
    }
    return best + SPHINX_BIAS[word];
}

/* Seconds of the phrase that are not this word, or its call. */
static float talk_around(const Findings *found, const StkCandidate *place)
{
    int own = MAX(place->last - place->first, found->call_length);
    int others = found->phrase->count - 2 * STK_PHRASE_MARGIN - own;
    return CLAMP((float)others / STK_SPECTRA_PER_SECOND - ECHO, 0, LONGEST_TALK);
}

static float evidence_for(const Findings *found, StkWord word, const StkCandidate *place)
{
    float like = likeness(found, word, place);
    float nats = sphinx_score(found, word, place);
    float outdone = fmaxf(likeness(found, STK_WORD_OTHER, place) - like, 0);
    float by_examples = like + SPHINX_SUPPORT * nats - RIVAL_WEIGHT * outdone;
    float by_sphinx = SPHINX_BASE + SPHINX_WEIGHT * nats + LIKENESS_SUPPORT * like;
    by_examples -= word == STK_WORD_BLUE ? BLUE_HANDICAP : 0;
    return fmaxf(by_examples, by_sphinx) - TALK_COST * talk_around(found, place) -
           FAINTNESS_COST * fmaxf(CLEAR_PROMINENCE - found->phrase->prominence, 0);
}

static float level_of(const StkPhrase *phrase, const StkCandidate *place)
{
    float peak = 0;
    for (int i = MAX(place->first, 0); i <= MIN(place->last, phrase->count - 1); i++)
        peak = fmaxf(peak, phrase->powers[i]);
    return 10 * log10f(peak);
}

/* Returns whether any word is believed at that place. */
static bool judge(const Findings *found, const StkCandidate *place, StkHeard *heard)
{
    StkWord best = STK_WORD_OTHER;
    float most = -INFINITY;
    float next = -INFINITY;
    for (StkWord word = STK_WORD_RED; word < STK_WORD_COUNT; word++) {
        float evidence = evidence_for(found, word, place);
        next = fmaxf(next, fminf(most, evidence));
        best = evidence > most ? word : best;
        most = fmaxf(most, evidence);
    }
    if (most < BELIEVED || most - next < LEAST_LEAD)
        return false;
    /* A taught word has no second opinion, and needs more. */
    bool is_confirmed = sphinx_score(found, best, place) >= SPHINX_AGREES;
    *heard = (StkHeard){
        .word = best,
        .start = (double)place->first / STK_SPECTRA_PER_SECOND,
        .end = (double)(place->last + 1) / STK_SPECTRA_PER_SECOND,
        .confidence = (most - BELIEVED) / (PLAIN - BELIEVED),
        .level = level_of(found->phrase, place),
        .sure = most >= PLAIN + (is_confirmed ? 0 : SURE_LEAD) && most - next >= SURE_LEAD &&
                talk_around(found, place) <= ALONE,
    };
    return true;
}

static int by_score(gconstpointer a, gconstpointer b)
{
    float difference = ((const StkCandidate *)b)->score - ((const StkCandidate *)a)->score;
    return (difference > 0) - (difference < 0);
}

static int by_start(gconstpointer a, gconstpointer b)
{
    double difference = ((const StkHeard *)a)->start - ((const StkHeard *)b)->start;
    return (difference > 0) - (difference < 0);
}

static void add_places(GArray *places, const GArray *candidates, float weight)
{
    for (guint i = 0; i < candidates->len; i++) {
        StkCandidate place = g_array_index(candidates, StkCandidate, i);
        place.score *= weight;
        if (place.word != STK_WORD_OTHER && place.score > BELIEVED / 2)
            g_array_append_val(places, place);
    }
}

/* The best first, and none overlapping. */
static GArray *find_places(const Findings *found)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(StkCandidate));
    add_places(places, found->matched, 1);
    add_places(places, found->spotted, SPHINX_WEIGHT);
    g_array_sort(places, by_score);
    const StkCandidate *all = (const StkCandidate *)places->data;
    for (guint i = 0; i < places->len; i++)
        for (guint k = places->len - 1; k > i; k--)
            if (stk_candidates_overlap(&all[i], &all[k]))
                g_array_remove_index(places, k);
    return places;
}

/* "UNO green" in one breath: neither word is talk around the other. */
static bool judge_as_call(Findings found, const StkCandidate best[2], GArray *words)
{
    const StkCandidate *first = &best[best[1].first < best[0].first];
    const StkCandidate *second = &best[first == best];
    found.call_length = second->last - first->first;
    StkHeard call[2];
    bool is_call =
        second->first - first->last <= STK_PHRASE_MARGIN * 2 &&
        fabsf(level_of(found.phrase, first) - level_of(found.phrase, second)) <= BACKGROUND &&
        judge(&found, first, &call[0]) && call[0].word == STK_WORD_UNO &&
        judge(&found, second, &call[1]) && call[1].word != STK_WORD_UNO;
    if (is_call)
        g_array_append_vals(words, call, 2);
    return is_call;
}

GArray *stk_choose_words(const StkPhrase *phrase, const GArray *matched, const GArray *spotted)
{
    const Findings found = {phrase, matched, spotted, 0};
    g_autoptr(GArray) places = find_places(&found);
    const StkCandidate *all = (const StkCandidate *)places->data;
    GArray *words = g_array_new(FALSE, FALSE, sizeof(StkHeard));
    float loudest = level_of(phrase, &(StkCandidate){.last = phrase->count});
    bool is_call = places->len >= 2 && judge_as_call(found, all, words);
    for (guint i = is_call ? 2 : 0; i < places->len; i++) {
        StkHeard heard;
        if (level_of(phrase, &all[i]) >= loudest - BACKGROUND && judge(&found, &all[i], &heard))
            g_array_append_val(words, heard);
    }
    g_array_sort(words, by_start);
    return words;
}

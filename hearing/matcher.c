#include "hearing/matcher.h"

#include <math.h>

enum {
    FEATURES = 2 * STK_CEPSTRA, /* a cepstrum, and its change */
    MOST_STEPS = STK_LONGEST_PHRASE / STK_SPECTRA_PER_STEP,
    NEIGHBOURHOOD = STK_PHRASE_MARGIN / STK_SPECTRA_PER_STEP,
};

/* Loudness and tilt tell more of the talker and the microphone than of the word. */
static const float WEIGHTS[2] = {0.5F, 0.6F};
static const float CHANGE_WEIGHT = 0.7F;

static const float NOISE_MASK = 1.5F;    /* times the noise, which is not steady */
static const float ECHO_MASK = 0.00005F; /* of the peak, in each band: the room's echo fills that */

/* In the units of distance between features. */
static const float SLACK = 2; /* a step gains if within this of its nearest step in any example */
static const float WARP_COST = 0.1F;
static const float UNREACHED = 1e9F;

/* Talk just around a word counts against it by this much: "bread" holds a "red". */
static const float NEIGHBOUR_WEIGHT = 0.6F;
static const float LEAST_SCORE = 0.05F;

typedef struct {
    StkWord word;
    int first; /* in the matcher's steps */
    int steps;
} Template;

/* The best way to reach one step of a template. */
typedef struct {
    float cost;
    int start; /* the step of the phrase at which it began */
} Path;

typedef struct {
    Path moved;
    Path stayed; /* not twice running, so that a word is at most twice as slow as its example */
} Cell;

struct StkMatcher {
    const StkFilterbank *bank;
    GArray *templates;
    GArray *steps; /* StkSpectrum: all templates end to end, each with a peak of 1 */
};

/* One phrase's search. Features lie in planes, one for each, so that distances vectorise. */
typedef struct {
    int count; /* of the phrase's steps */
    int total; /* of the templates' steps */
    float *heard;
    float *known;
    float silence[FEATURES];
    float *costs;                 /* of the present step against each of the templates' */
    Cell *cells;                  /* likewise */
    Path *ends;                   /* [template][step] */
    float stakes[MOST_STEPS + 1]; /* the most that all steps before each could gain */
} Matching;

StkMatcher *stk_matcher_new(const StkFilterbank *bank)
{
    StkMatcher *matcher = g_new(StkMatcher, 1);
    *matcher = (StkMatcher){bank, g_array_new(FALSE, FALSE, sizeof(Template)),
                            g_array_new(FALSE, FALSE, sizeof(StkSpectrum))};
    return matcher;
}

void stk_matcher_free(StkMatcher *matcher)
{
    if (!matcher)
        return;
    g_array_unref(matcher->templates);
    g_array_unref(matcher->steps);
    g_free(matcher);
}

void stk_matcher_add(StkMatcher *matcher, const StkWordExample *example, float stretch)
{
    StkSpectrum steps[STK_LONGEST_EXAMPLE];
    stk_example_spectra(example, matcher->bank, stretch, steps);
    float peak = stk_steps_peak(steps, example->steps);
    for (int i = 0; i < example->steps; i++)
        for (int band = 0; band < STK_BANDS; band++)
            steps[i].bands[band] /= peak;
    Template template = {example->word, (int)matcher->steps->len, example->steps};
    g_array_append_val(matcher->templates, template);
    g_array_append_vals(matcher->steps, steps, (guint)example->steps);
}

static void masked_cepstrum(const StkFilterbank *bank, const StkSpectrum *step, float gain,
                            const StkSpectrum *mask, float *cepstrum)
{
    StkSpectrum masked;
    for (int band = 0; band < STK_BANDS; band++)
        masked.bands[band] = gain * step->bands[band] + mask->bands[band];
    stk_spectrum_cepstrum(bank, &masked, cepstrum);
    for (size_t k = 0; k < G_N_ELEMENTS(WEIGHTS); k++)
        cepstrum[k] *= WEIGHTS[k];
}

/* Writes the features of `count` steps into planes that are `stride` apart. */
static void describe(const StkFilterbank *bank, const StkSpectrum *steps, int count, float gain,
                     const StkSpectrum *mask, float *planes, int stride)
{
    float cepstra[MOST_STEPS + 2][STK_CEPSTRA] = {0};
    for (int i = 0; i < count + 2; i++)
        masked_cepstrum(bank, &steps[CLAMP(i - 1, 0, count - 1)], i > 0 && i <= count ? gain : 0,
                        mask, cepstra[i]);
    for (int k = 0; k < STK_CEPSTRA; k++) {
        for (int i = 0; i < count; i++) {
            planes[k * stride + i] = cepstra[i + 1][k];
            planes[(STK_CEPSTRA + k) * stride + i] =
                CHANGE_WEIGHT * (cepstra[i + 2][k] - cepstra[i][k]);
        }
    }
}

static void begin_search(const StkMatcher *matcher, const StkPhrase *phrase, Matching *search)
{
    StkSpectrum steps[MOST_STEPS];
    int count = stk_phrase_steps(phrase, steps);
    int total = (int)matcher->steps->len;
    *search = (Matching){.count = count,
                         .total = total,
                         .heard = g_new(float, FEATURES *count),
                         .known = g_new(float, FEATURES *total),
                         .costs = g_new(float, total),
                         .cells = g_new(Cell, total),
                         .ends = g_new(Path, matcher->templates->len * count)};
    for (int i = 0; i < total; i++)
        search->cells[i] = (Cell){{UNREACHED, 0}, {UNREACHED, 0}};

    float peak = stk_steps_peak(steps, count);
    StkSpectrum mask;
    for (int band = 0; band < STK_BANDS; band++)
        mask.bands[band] = NOISE_MASK * phrase->noise.bands[band] + ECHO_MASK * peak;
    masked_cepstrum(matcher->bank, &mask, 0, &mask, search->silence);
    describe(matcher->bank, steps, count, 1, &mask, search->heard, count);
    for (guint i = 0; i < matcher->templates->len; i++) {
        const Template *template = &g_array_index(matcher->templates, Template, i);
        describe(matcher->bank, &g_array_index(matcher->steps, StkSpectrum, template->first),
                 template->steps, peak, &mask, search->known + template->first, total);
    }
}

static void end_search(Matching *search)
{
    g_free(search->heard);
    g_free(search->known);
    g_free(search->costs);
    g_free(search->cells);
    g_free(search->ends);
}

/* Distances are taken against a rival: silence, or any speech at all. A voice unlike every example
 * is as far from that rival as from its word, and so is not held against the word. */
static void measure_step(Matching *search, int step)
{
    float *restrict costs = search->costs;
    float from_silence = 0;
    for (int k = 0; k < FEATURES; k++) {
        const float *restrict known = search->known + k * search->total;
        float heard = search->heard[k * search->count + step];
        for (int i = 0; i < search->total; i++)
            costs[i] = (k ? costs[i] : 0) + (known[i] - heard) * (known[i] - heard);
        from_silence += (search->silence[k] - heard) * (search->silence[k] - heard);
    }
    float least = from_silence;
    for (int i = 0; i < search->total; i++)
        least = MIN(least, costs[i]);
    float rival = fminf(sqrtf(from_silence), sqrtf(least) + SLACK);
    for (int i = 0; i < search->total; i++)
        costs[i] = sqrtf(costs[i]) - rival;
    search->stakes[step + 1] = search->stakes[step] + rival - sqrtf(least);
}

static Path cheaper(Path a, Path b)
{
    return a.cost <= b.cost ? a : b;
}

/* Takes every path through one template on by one step of the phrase. Returns the one that ends. */
static Path advance(Cell *cells, const float *costs, int count, int step)
{
    for (int i = count - 1; i >= 0; i--) {
        Path best = i == 0 ? (Path){0, step} : cheaper(cells[i - 1].moved, cells[i - 1].stayed);
        if (i >= 2) {
            Path skipping = cheaper(cells[i - 2].moved, cells[i - 2].stayed);
            skipping.cost += WARP_COST + MAX(costs[i - 1], 0) / 2;
            best = cheaper(best, skipping);
        }
        cells[i].stayed = (Path){cells[i].moved.cost + costs[i] + WARP_COST, cells[i].moved.start};
        cells[i].moved = (Path){best.cost + costs[i], best.start};
    }
    return cells[count - 1].moved;
}

static float score_of(const Matching *search, Path path, int last)
{
    const float *stakes = search->stakes;
    float within = stakes[last + 1] - stakes[path.start];
    float around = stakes[MIN(last + 1 + NEIGHBOURHOOD, search->count)] -
                   stakes[MAX(path.start - NEIGHBOURHOOD, 0)] - within;
    return -path.cost / fmaxf(within + NEIGHBOUR_WEIGHT * around, SLACK * STK_SHORTEST_EXAMPLE);
}

static void collect(const Matching *search, StkWord word, const Path *ends, GArray *candidates)
{
    StkCandidate best = {.score = 0};
    for (int step = 0; step < search->count; step++) {
        StkCandidate here = {word, ends[step].start * STK_SPECTRA_PER_STEP,
                             (step + 1) * STK_SPECTRA_PER_STEP - 1,
                             score_of(search, ends[step], step)};
        if (here.score < LEAST_SCORE)
            continue;
        bool is_elsewhere = best.score > 0 && !stk_candidates_overlap(&best, &here);
        if (is_elsewhere)
            g_array_append_val(candidates, best);
        if (is_elsewhere || here.score > best.score)
            best = here;
    }
    if (best.score > 0)
        g_array_append_val(candidates, best);
}

void stk_matcher_search(StkMatcher *matcher, const StkPhrase *phrase, GArray *candidates)
{
    if (matcher->templates->len == 0)
        return;
    const Template *templates = &g_array_index(matcher->templates, Template, 0);
    Matching search;
    begin_search(matcher, phrase, &search);
    for (int step = 0; step < search.count; step++) {
        measure_step(&search, step);
        for (guint i = 0; i < matcher->templates->len; i++)
            search.ends[i * search.count + step] =
                advance(search.cells + templates[i].first, search.costs + templates[i].first,
                        templates[i].steps, step);
    }
    for (guint i = 0; i < matcher->templates->len; i++)
        collect(&search, templates[i].word, &search.ends[i * search.count], candidates);
    end_search(&search);
}

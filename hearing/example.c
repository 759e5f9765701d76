#include "hearing/example.h"

#include <math.h>
#include <string.h>

enum {
    PEAK_STEPS = 5
};

static const float UNITS_PER_DECADE = 30;
static const float LEAST_PROMINENCE = 10; /* dB; below it, an example is mostly the room */
static const float FAINTEST = 0.004F;     /* of the peak's power: a word's ends are cut there, */
static const float NOISE_SHARE = 0.8F;    /* or where they sink to this much of the noise's */

static const char *const NAMES[] = {"other", "red", "blue", "green", "yellow", "uno"};

const char *stk_word_name(StkWord word)
{
    return NAMES[word + 1];
}

StkWord stk_word_named(const char *name)
{
    StkWord word = STK_WORD_OTHER;
    while (word < STK_WORD_COUNT && g_strcmp0(name, stk_word_name(word)) != 0)
        word++;
    return word;
}

static float total(const StkSpectrum *spectrum)
{
    float sum = 0;
    for (int band = 0; band < STK_BANDS; band++)
        sum += spectrum->bands[band];
    return sum;
}

int stk_phrase_steps(const StkPhrase *phrase,
                     StkSpectrum steps[STK_LONGEST_PHRASE / STK_SPECTRA_PER_STEP])
{
    int count = phrase->count / STK_SPECTRA_PER_STEP;
    for (int i = 0; i < count; i++) {
        const StkSpectrum *pair = &phrase->spectra[i * STK_SPECTRA_PER_STEP];
        for (int band = 0; band < STK_BANDS; band++)
            steps[i].bands[band] = fmaxf(
                (pair[0].bands[band] + pair[1].bands[band]) / 2 - phrase->noise.bands[band], 0);
    }
    return count;
}

float stk_steps_peak(const StkSpectrum *steps, int count)
{
    float loudest[PEAK_STEPS] = {0};
    for (int i = 0; i < count; i++) {
        float power = total(&steps[i]);
        for (int k = 0; k < PEAK_STEPS; k++) {
            float lesser = fminf(power, loudest[k]);
            loudest[k] = fmaxf(power, loudest[k]);
            power = lesser;
        }
    }
    float sum = 0;
    for (int k = 0; k < PEAK_STEPS; k++)
        sum += loudest[k];
    return fmaxf(sum / PEAK_STEPS, 1e-6F);
}

StkExampleQuality stk_example_from_phrase(const StkPhrase *phrase, StkWordExample *example)
{
    if (phrase->prominence < LEAST_PROMINENCE)
        return STK_EXAMPLE_TOO_QUIET;
    StkSpectrum steps[STK_LONGEST_PHRASE / STK_SPECTRA_PER_STEP];
    int count = stk_phrase_steps(phrase, steps);
    float peak = stk_steps_peak(steps, count);
    float faintest = fmaxf(FAINTEST * peak, NOISE_SHARE * total(&phrase->noise));

    /* Outwards from the loud part, across one faint step such as a stop consonant's. */
    int first = STK_PHRASE_MARGIN / STK_SPECTRA_PER_STEP + 1;
    int last = count - 1 - first;
    while (first > 1 && fmaxf(total(&steps[first - 1]), total(&steps[first - 2])) > faintest)
        first--;
    while (last < count - 2 && fmaxf(total(&steps[last + 1]), total(&steps[last + 2])) > faintest)
        last++;

    example->steps = last + 1 - first;
    if (example->steps < STK_SHORTEST_EXAMPLE)
        return STK_EXAMPLE_TOO_SHORT;
    if (example->steps > STK_LONGEST_EXAMPLE)
        return STK_EXAMPLE_TOO_LONG;
    for (int i = 0; i < example->steps; i++) {
        for (int band = 0; band < STK_BANDS; band++) {
            float below = -UNITS_PER_DECADE * log10f(steps[first + i].bands[band] / peak + 1e-9F);
            example->bands[i][band] = (uint8_t)lroundf(CLAMP(below, 0, UINT8_MAX));
        }
    }
    return STK_EXAMPLE_GOOD;
}

void stk_example_spectra(const StkWordExample *example, const StkFilterbank *bank, float stretch,
                         StkSpectrum *spectra)
{
    for (int i = 0; i < example->steps; i++) {
        StkSpectrum said;
        for (int band = 0; band < STK_BANDS; band++)
            said.bands[band] = powf(10, -(float)example->bands[i][band] / UNITS_PER_DECADE);
        spectra[i] = stk_spectrum_stretched(bank, &said, stretch);
    }
}

char *stk_example_to_text(const StkWordExample *example)
{
    g_autofree char *bands =
        g_base64_encode((const guchar *)example->bands, (gsize)example->steps * STK_BANDS);
    return g_strconcat(stk_word_name(example->word), " ", bands, NULL);
}

bool stk_example_from_text(const char *text, StkWordExample *example)
{
    g_auto(GStrv) parts = g_strsplit(text, " ", 2);
    if (g_strv_length(parts) != 2)
        return false;
    gsize size = 0;
    g_autofree guchar *bands = g_base64_decode(parts[1], &size);
    *example = (StkWordExample){stk_word_named(parts[0]), (int)(size / STK_BANDS), {{0}}};
    if (example->word == STK_WORD_COUNT || size % STK_BANDS != 0 || size > sizeof example->bands ||
        example->steps < STK_SHORTEST_EXAMPLE)
        return false;
    memcpy(example->bands, bands, size);
    return true;
}

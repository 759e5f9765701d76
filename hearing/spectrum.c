#include "hearing/spectrum.h"

#include <math.h>

static const float PI = 3.14159265F;
static const float LOWEST_HERTZ = 130;
static const float HIGHEST_HERTZ = 6800;
static const float BIN_HERTZ = (float)STK_SAMPLE_RATE / STK_FFT_SIZE;
static const float PRE_EMPHASIS = 0.97F;
static const float LEAST_POWER = 0.1F; /* below the rounding noise of 16 bits */

static float mel_of(float hertz)
{
    return log1pf(hertz / 700);
}

void stk_filterbank_init(StkFilterbank *bank)
{
    for (int i = 0; i < STK_WINDOW_SAMPLES; i++)
        bank->window[i] = 0.54F - 0.46F * cosf(2 * PI * (float)i / (STK_WINDOW_SAMPLES - 1));
    for (int i = 0; i < STK_FFT_SIZE / 2; i++)
        bank->twiddles[i] = cexpf(-2 * PI * I * (float)i / STK_FFT_SIZE);
    float step = (mel_of(HIGHEST_HERTZ) - mel_of(LOWEST_HERTZ)) / (STK_BANDS + 1);
    for (int i = 0; i < STK_BANDS + 2; i++)
        bank->edges[i] = 700 * expm1f(mel_of(LOWEST_HERTZ) + step * (float)i) / BIN_HERTZ;
    for (int band = 0; band < STK_BANDS; band++) {
        float cosine = cosf(2 * PI * bank->edges[band + 1] / STK_FFT_SIZE);
        float gain = 1 + PRE_EMPHASIS * PRE_EMPHASIS - 2 * PRE_EMPHASIS * cosine;
        bank->unemphasis[band] = (bank->edges[band + 2] - bank->edges[band]) / gain;
        for (int k = 0; k < STK_CEPSTRA; k++)
            bank->cosines[k][band] = sqrtf((k ? 2.0F : 1.0F) / STK_BANDS) *
                                     cosf(PI * (float)k * ((float)band + 0.5F) / STK_BANDS);
    }
}

static int bits_reversed(int index)
{
    int reversed = 0;
    for (int bit = 1; bit < STK_FFT_SIZE; bit *= 2)
        reversed = 2 * reversed + ((index & bit) != 0);
    return reversed;
}

/* In place, from bit-reversed order. */
static void fft(const StkFilterbank *bank, float complex *values)
{
    for (int half = 1; half < STK_FFT_SIZE; half *= 2) {
        int stride = STK_FFT_SIZE / 2 / half;
        for (int first = 0; first < STK_FFT_SIZE; first += 2 * half) {
            for (int i = 0; i < half; i++) {
                float complex turned = values[first + half + i] * bank->twiddles[i * stride];
                values[first + half + i] = values[first + i] - turned;
                values[first + i] += turned;
            }
        }
    }
}

StkSpectrum stk_spectrum_of(const StkFilterbank *bank, const int16_t samples[STK_WINDOW_SAMPLES])
{
    float complex bins[STK_FFT_SIZE] = {0};
    for (int i = 1; i < STK_WINDOW_SAMPLES; i++)
        bins[bits_reversed(i)] =
            bank->window[i] * ((float)samples[i] - PRE_EMPHASIS * (float)samples[i - 1]);
    fft(bank, bins);

    StkSpectrum spectrum;
    for (int band = 0; band < STK_BANDS; band++) {
        const float *edges = &bank->edges[band];
        float sum = 0;
        for (int bin = (int)edges[0] + 1; (float)bin < edges[2]; bin++) {
            int foot = (float)bin < edges[1] ? 0 : 2;
            float weight = ((float)bin - edges[foot]) / (edges[1] - edges[foot]);
            sum += weight * crealf(bins[bin] * conjf(bins[bin]));
        }
        spectrum.bands[band] = 2 * sum / ((edges[2] - edges[0]) * BIN_HERTZ) + LEAST_POWER;
    }
    return spectrum;
}

float stk_spectrum_power(const StkFilterbank *bank, const StkSpectrum *spectrum)
{
    float power = 0;
    for (int band = 0; band < STK_BANDS; band++)
        power += spectrum->bands[band] * bank->unemphasis[band];
    return power;
}

StkSpectrum stk_spectrum_stretched(const StkFilterbank *bank, const StkSpectrum *spectrum,
                                   float stretch)
{
    const float *centres = &bank->edges[1];
    StkSpectrum stretched;
    for (int band = 0, below = 0; band < STK_BANDS; band++) {
        float source = centres[band] / stretch;
        while (below < STK_BANDS - 2 && centres[below + 1] < source)
            below++;
        float share = (source - centres[below]) / (centres[below + 1] - centres[below]);
        share = fminf(fmaxf(share, 0), 1);
        stretched.bands[band] =
            (1 - share) * spectrum->bands[below] + share * spectrum->bands[below + 1];
    }
    return stretched;
}

void stk_spectrum_cepstrum(const StkFilterbank *bank, const StkSpectrum *spectrum,
                           float cepstrum[STK_CEPSTRA])
{
    float logarithms[STK_BANDS];
    for (int band = 0; band < STK_BANDS; band++)
        logarithms[band] = logf(spectrum->bands[band]);
    for (int k = 0; k < STK_CEPSTRA; k++) {
        cepstrum[k] = 0;
        for (int band = 0; band < STK_BANDS; band++)
            cepstrum[k] += bank->cosines[k][band] * logarithms[band];
    }
}

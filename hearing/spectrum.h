/* Sound as power in mel bands. The sizes are those that PocketSphinx's English model was trained
 * with, so that one analysis serves it and the examples. */
#ifndef STACKO_HEARING_SPECTRUM_H
#define STACKO_HEARING_SPECTRUM_H

#include <complex.h>
#include <stdint.h>

enum {
    STK_SAMPLE_RATE = 16000,
    STK_WINDOW_SAMPLES = 410,
    STK_HOP_SAMPLES = 160,
    STK_SPECTRA_PER_SECOND = STK_SAMPLE_RATE / STK_HOP_SAMPLES,
    STK_FFT_SIZE = 512,
    STK_BANDS = 25,
    STK_CEPSTRA = 13,
};

typedef struct {
    float bands[STK_BANDS]; /* after pre-emphasis; never 0 */
} StkSpectrum;

/* Tables, which stk_filterbank_init() fills. */
typedef struct {
    float window[STK_WINDOW_SAMPLES];
    float complex twiddles[STK_FFT_SIZE / 2];
    float edges[STK_BANDS + 2]; /* of the triangular bands, in FFT bins */
    float unemphasis[STK_BANDS];
    float cosines[STK_CEPSTRA][STK_BANDS];
} StkFilterbank;

void stk_filterbank_init(StkFilterbank *bank);

StkSpectrum stk_spectrum_of(const StkFilterbank *bank, const int16_t samples[STK_WINDOW_SAMPLES]);

/* The power of the sound as it was before pre-emphasis, in which hiss counts for little. */
float stk_spectrum_power(const StkFilterbank *bank, const StkSpectrum *spectrum);

/* Scales its frequencies, as a shorter throat would. */
StkSpectrum stk_spectrum_stretched(const StkFilterbank *bank, const StkSpectrum *spectrum,
                                   float stretch);

/* The orthonormal cosine transform of the bands' logarithms. */
void stk_spectrum_cepstrum(const StkFilterbank *bank, const StkSpectrum *spectrum,
                           float cepstrum[STK_CEPSTRA]);

#endif

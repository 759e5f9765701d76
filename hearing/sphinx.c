#define _GNU_SOURCE
#include "hearing/sphinx.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The prototypes in Library are those of this version of the ABI. */
#define LIBRARY "libpocketsphinx.so.3"

/* Each name begins with its word's number. The second forms are common accents. */
static const char DICTIONARY[] = "0a R EH D\n0b R AE D\n1a B L UW\n2a G R IY N\n"
                                 "3a Y EH L OW\n3b Y EH L AH\n4a UW N OW\n";
static const char KEYWORDS[] = "0a /1e-20/\n0b /1e-20/\n1a /1e-20/\n2a /1e-20/\n"
                               "3a /1e-20/\n3b /1e-20/\n4a /1e-20/\n";

/* A phrase is too short to give its own mean, so that of the model's training stands in. */
static const float MEAN_CEPSTRUM[STK_CEPSTRA] = {
    0, -5.29F, -0.12F, 5.09F, 2.48F, -4.07F, -1.37F, -1.78F, -5.08F, -2.05F, -6.45F, -1.42F, 1.17F};
static const float PEAK_ABOVE_MEAN = 15; /* of the first cepstral coefficient, in speech */
static const float LIFTER = 22;

static const float SNR_MEMORY = 0.9F;   /* of the Wiener filter, from spectrum to spectrum */
static const float NOISE_LEFT = 0.1F;   /* a filter that leaves less makes noise of its own */
static const float SCORE_OFFSET = 1500; /* the library takes this off each score */
static const float NATS_PER_UNIT = 0.1024F;

typedef struct {
    void (*err_set_logfp)(FILE *);
    void *(*cmd_ln_init)(void *, const void *, int, ...);
    int (*cmd_ln_free_r)(void *);
    const void *(*ps_args)(void);
    void *(*ps_init)(void *);
    int (*ps_free)(void *);
    int (*ps_start_stream)(void *);
    int (*ps_start_utt)(void *);
    int (*ps_process_cep)(void *, float **, int, int, int);
    int (*ps_end_utt)(void *);
    void *(*ps_seg_iter)(void *);
    void *(*ps_seg_next)(void *);
    const char *(*ps_seg_word)(void *);
    void (*ps_seg_frames)(void *, int *, int *);
    int (*ps_seg_prob)(void *, int *, int *, int *);
} Library;

struct StkSphinx {
    const StkFilterbank *bank;
    Library api;
    void *decoder;
};

/* It stays loaded: it brings in a Fortran runtime, which does not bear unloading. */
static bool load(Library *api)
{
    if (!g_file_test(STK_SPHINX_MODEL "/mdef", G_FILE_TEST_EXISTS))
        return false;
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_NODELETE);
    if (!library)
        return false;
#define FIND(name) (*(void **)&api->name = dlsym(library, #name))
    bool complete = FIND(err_set_logfp) && FIND(cmd_ln_init) && FIND(cmd_ln_free_r) &&
                    FIND(ps_args) && FIND(ps_init) && FIND(ps_free) && FIND(ps_start_stream) &&
                    FIND(ps_start_utt) && FIND(ps_process_cep) && FIND(ps_end_utt) &&
                    FIND(ps_seg_iter) && FIND(ps_seg_next) && FIND(ps_seg_word) &&
                    FIND(ps_seg_frames) && FIND(ps_seg_prob);
#undef FIND
    dlclose(library);
    return complete;
}

bool stk_sphinx_is_installed(void)
{
    Library api;
    return load(&api);
}

/* The library reads only files. */
typedef struct {
    int descriptor;
    char path[32];
} MemoryFile;

static bool open_memory_file(MemoryFile *file, const char *text)
{
    file->descriptor = memfd_create("stacko-words", MFD_CLOEXEC);
    g_snprintf(file->path, sizeof file->path, "/proc/self/fd/%d", file->descriptor);
    return write(file->descriptor, text, strlen(text)) == (ssize_t)strlen(text);
}

static void *new_decoder(const Library *api)
{
    MemoryFile dictionary;
    MemoryFile keywords;
    bool written = open_memory_file(&dictionary, DICTIONARY);
    written &= open_memory_file(&keywords, KEYWORDS);
    api->err_set_logfp(NULL);
    /* The model's own feature parameters would take the mean off a second time. A dearer phoneme
     * in the rival loop (kws_plp) favours a whole word over a piece of one. */
    void *config = api->cmd_ln_init(
        NULL, api->ps_args(), TRUE, "-hmm", STK_SPHINX_MODEL, "-dict", dictionary.path, "-kws",
        keywords.path, "-featparams", "/dev/null", "-cmn", "none", "-svspec", "0-12/13-25/26-38",
        "-kws_plp", "1e-5", "-beam", "1e-80", "-ds", "2", "-remove_silence", "no", NULL);
    void *decoder = config && written ? api->ps_init(config) : NULL;
    api->cmd_ln_free_r(config);
    close(dictionary.descriptor);
    close(keywords.descriptor);
    return decoder;
}

StkSphinx *stk_sphinx_new(const StkFilterbank *bank)
{
    StkSphinx sphinx = {.bank = bank};
    if (!load(&sphinx.api))
        return NULL;
    sphinx.decoder = new_decoder(&sphinx.api);
    return sphinx.decoder ? g_memdup2(&sphinx, sizeof sphinx) : NULL;
}

void stk_sphinx_free(StkSphinx *sphinx)
{
    if (sphinx)
        sphinx->api.ps_free(sphinx->decoder);
    g_free(sphinx);
}

/* A decision-directed Wiener filter. `snr` carries each band's from one spectrum to the next. */
static StkSpectrum denoised(const StkSpectrum *spectrum, const StkSpectrum *noise, float *snr)
{
    StkSpectrum clean;
    for (int band = 0; band < STK_BANDS; band++) {
        float ratio = spectrum->bands[band] / noise->bands[band];
        float expected = SNR_MEMORY * snr[band] + (1 - SNR_MEMORY) * fmaxf(ratio - 1, 0);
        float gain = expected / (1 + expected);
        snr[band] = gain * gain * ratio + gain / 2;
        clean.bands[band] = (snr[band] + NOISE_LEFT) * noise->bands[band];
    }
    return clean;
}

static void describe(const StkFilterbank *bank, const StkPhrase *phrase,
                     float cepstra[][STK_CEPSTRA])
{
    float snr[STK_BANDS] = {0};
    float peak = -INFINITY;
    for (int i = 0; i < phrase->count; i++) {
        StkSpectrum clean = denoised(&phrase->spectra[i], &phrase->noise, snr);
        stk_spectrum_cepstrum(bank, &clean, cepstra[i]);
        peak = fmaxf(peak, cepstra[i][0]);
    }
    for (int k = 0; k < STK_CEPSTRA; k++) {
        float lift = 1 + LIFTER / 2 * sinf((float)G_PI * (float)k / LIFTER);
        float mean = k == 0 ? peak - PEAK_ABOVE_MEAN : MEAN_CEPSTRUM[k];
        for (int i = 0; i < phrase->count; i++)
            cepstra[i][k] = lift * cepstra[i][k] - mean;
    }
}

void stk_sphinx_search(StkSphinx *sphinx, const StkPhrase *phrase, GArray *candidates)
{
    const Library *api = &sphinx->api;
    float cepstra[STK_LONGEST_PHRASE][STK_CEPSTRA];
    float *rows[STK_LONGEST_PHRASE];
    describe(sphinx->bank, phrase, cepstra);
    for (int i = 0; i < phrase->count; i++)
        rows[i] = cepstra[i];
    api->ps_start_stream(sphinx->decoder);
    api->ps_start_utt(sphinx->decoder);
    api->ps_process_cep(sphinx->decoder, rows, phrase->count, FALSE, TRUE);
    api->ps_end_utt(sphinx->decoder);

    for (void *found = api->ps_seg_iter(sphinx->decoder); found; found = api->ps_seg_next(found)) {
        StkCandidate candidate = {.word = (StkWord)(api->ps_seg_word(found)[0] - '0')};
        int unused = 0;
        api->ps_seg_frames(found, &candidate.first, &candidate.last);
        candidate.score =
            NATS_PER_UNIT *
            ((float)api->ps_seg_prob(found, &unused, &unused, &unused) + SCORE_OFFSET);
        g_array_append_val(candidates, candidate);
    }
}

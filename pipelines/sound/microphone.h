/* Hears words from a live source of sound, on a thread of its own, and opens the source again when
 * it fails. Use it from the default main context only: its callbacks run there. */
#ifndef STACKO_PIPELINES_SOUND_MICROPHONE_H
#define STACKO_PIPELINES_SOUND_MICROPHONE_H

#include "pipelines/sound/sound_input.h"

typedef struct {
    StkRecogniserCallbacks words; /* times are seconds of g_get_monotonic_time() */
    void (*state)(void *user, StkSoundState state); /* with `words.user`, at each change */
} StkMicrophoneListener;

typedef struct StkMicrophone StkMicrophone;

/* `source` is that of stk_sound_input_of_device(). Nothing is searched until it is wanted. */
StkMicrophone *stk_microphone_start(const char *source, const StkMicrophoneListener *listener);

/* No callback runs after this. */
void stk_microphone_free(StkMicrophone *microphone);

void stk_microphone_set_wanted(StkMicrophone *microphone, bool wanted);

/* As the recogniser's functions of these names. */
void stk_microphone_learn(StkMicrophone *microphone, StkWord word);
void stk_microphone_teach(StkMicrophone *microphone, const GArray *examples);

#endif

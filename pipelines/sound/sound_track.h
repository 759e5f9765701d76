/* Hears the words in a file's sound, keeping pace with whoever watches its pictures. */
#ifndef STACKO_PIPELINES_SOUND_SOUND_TRACK_H
#define STACKO_PIPELINES_SOUND_SOUND_TRACK_H

#include "pipelines/sound/sound_input.h"

typedef struct StkSoundTrack StkSoundTrack;

/* Borrows `recogniser`, whose callbacks get the words. */
StkSoundTrack *stk_sound_track_open(const char *path, StkRecogniser *recogniser);
void stk_sound_track_free(StkSoundTrack *track);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkSoundTrack, stk_sound_track_free)

/* Goes on to `time`, in seconds from the first picture, or to the end for INFINITY. The sound is
 * searched only if `wanted`. Returns false once it has all gone by. */
bool stk_sound_track_advance(StkSoundTrack *track, double time, bool wanted);

StkSoundState stk_sound_track_state(const StkSoundTrack *track);

#endif

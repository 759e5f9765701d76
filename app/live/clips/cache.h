/* The latest clips, in a fixed amount of memory. An old move loses its replay first, and its
 * ends much later; a fall's replay goes last. */
#ifndef STACKO_APP_LIVE_CLIPS_CACHE_H
#define STACKO_APP_LIVE_CLIPS_CACHE_H

#include "app/live/clips/clip.h"

enum {
    STK_CLIP_CACHE_BYTES = 96 << 20,
};

/* Zero it to begin. */
typedef struct {
    GQueue clips; /* the oldest first */
    size_t bytes;
    size_t fall_bytes;
} StkClipCache;

void stk_clip_cache_clear(StkClipCache *cache);

/* Takes over `clip`, which replaces any other of its game and id. */
void stk_clip_cache_add(StkClipCache *cache, StkClip *clip);

/* Valid until the next clip is added; NULL if there is none. */
const StkClip *stk_clip_cache_find(const StkClipCache *cache, const char *game, int id);

/* Appends the ids of the game's clips. */
void stk_clip_cache_list(const StkClipCache *cache, const char *game, GArray *ids);

#endif

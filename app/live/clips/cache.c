#include "app/live/clips/cache.h"

enum {
    LEAST_FOR_MOVES = STK_CLIP_CACHE_BYTES / 4, /* most of a game, however many falls there were */
};

void stk_clip_cache_clear(StkClipCache *cache)
{
    g_queue_clear_full(&cache->clips, (GDestroyNotify)stk_clip_free);
    cache->bytes = cache->fall_bytes = 0;
}

static StkClip *find(const StkClipCache *cache, const char *game, int id)
{
    for (const GList *each = cache->clips.tail; each; each = each->prev) {
        StkClip *clip = each->data;
        if (clip->id == id && g_strcmp0(clip->game, game) == 0)
            return clip;
    }
    return NULL;
}

static void drop(StkClipCache *cache, StkClip *clip)
{
    cache->bytes -= stk_clip_size(clip);
    cache->fall_bytes -= clip->is_fall ? stk_clip_size(clip) : 0;
    g_queue_remove(&cache->clips, clip);
    stk_clip_free(clip);
}

static StkClip *oldest(const StkClipCache *cache, bool of_fall)
{
    const GList *each = cache->clips.head;
    while (((StkClip *)each->data)->is_fall != of_fall && each->next)
        each = each->next;
    return each->data;
}

void stk_clip_cache_add(StkClipCache *cache, StkClip *clip)
{
    StkClip *same = find(cache, clip->game, clip->id);
    if (same)
        drop(cache, same);
    g_queue_push_tail(&cache->clips, clip);
    cache->bytes += stk_clip_size(clip);
    cache->fall_bytes += clip->is_fall ? stk_clip_size(clip) : 0;
    while (cache->bytes > STK_CLIP_CACHE_BYTES)
        drop(cache, oldest(cache, cache->bytes - cache->fall_bytes <= LEAST_FOR_MOVES));
}

const StkClip *stk_clip_cache_find(const StkClipCache *cache, const char *game, int id)
{
    return find(cache, game, id);
}

void stk_clip_cache_list(const StkClipCache *cache, const char *game, GArray *ids)
{
    for (const GList *each = cache->clips.head; each; each = each->next) {
        const StkClip *clip = each->data;
        if (g_strcmp0(clip->game, game) == 0)
            g_array_append_val(ids, clip->id);
    }
}

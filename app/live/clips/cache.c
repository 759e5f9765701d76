#include "app/live/clips/cache.h"

enum {
    LEAST_FOR_MOVES = STK_CLIP_CACHE_BYTES / 4, /* a dozen, however many falls there were */
    MOST_MOVES = 300,                           /* ten games, whose ends take 5 MB */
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

static StkClip *oldest_replay(const StkClipCache *cache, bool of_fall)
{
    for (const GList *each = cache->clips.head; each; each = each->next) {
        StkClip *clip = each->data;
        if (clip->is_fall == of_fall && clip->files[STK_CLIP_REPLAY])
            return clip;
    }
    return NULL;
}

static void make_room(StkClipCache *cache)
{
    const bool moves_have_more = cache->bytes - cache->fall_bytes > LEAST_FOR_MOVES;
    StkClip *clip = oldest_replay(cache, !moves_have_more);
    if (!clip || clip->is_fall || !(clip->files[STK_CLIP_BEFORE] || clip->files[STK_CLIP_AFTER])) {
        drop(cache, clip ? clip : cache->clips.head->data);
        return;
    }
    cache->bytes -= g_bytes_get_size(clip->files[STK_CLIP_REPLAY]);
    g_clear_pointer(&clip->files[STK_CLIP_REPLAY], g_bytes_unref);
}

static void drop_old_moves(StkClipCache *cache)
{
    int moves = 0;
    for (const GList *each = cache->clips.tail; each;) {
        StkClip *clip = each->data;
        each = each->prev;
        if (!clip->is_fall && ++moves > MOST_MOVES)
            drop(cache, clip);
    }
}

void stk_clip_cache_add(StkClipCache *cache, StkClip *clip)
{
    StkClip *same = find(cache, clip->game, clip->id);
    if (same)
        drop(cache, same);
    g_queue_push_tail(&cache->clips, clip);
    cache->bytes += stk_clip_size(clip);
    cache->fall_bytes += clip->is_fall ? stk_clip_size(clip) : 0;
    drop_old_moves(cache);
    while (cache->bytes > STK_CLIP_CACHE_BYTES)
        make_room(cache);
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

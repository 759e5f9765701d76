#include "pipelines/live/reel.h"

#include <math.h>

#include "pipelines/live/shrink.h"

/* 7 s at 20 a second, since a fall can take some seconds to confirm: 27 MB of 480x270 in YUV. */
enum {
    LONGEST_SIDE = 480,
    FRAMES_A_SECOND = 20,
    IDLE_FRAMES_A_SECOND = 4,
    LENGTH = 7 * FRAMES_A_SECOND,
};

struct StkReel {
    StkShrinker *shrinker;
    double last_time;

    GMutex lock;
    StkStill stills[LENGTH];
    int oldest;
};

StkReel *stk_reel_new(void)
{
    StkReel *reel = g_new0(StkReel, 1);
    reel->shrinker = stk_shrinker_new(LONGEST_SIDE);
    reel->last_time = -1;
    g_mutex_init(&reel->lock);
    return reel;
}

static void clear_still(gpointer data)
{
    StkStill *still = data;
    g_clear_pointer(&still->frame, gst_sample_unref);
}

void stk_reel_free(StkReel *reel)
{
    for (int i = 0; i < LENGTH; i++)
        clear_still(&reel->stills[i]);
    stk_shrinker_free(reel->shrinker);
    g_mutex_clear(&reel->lock);
    g_free(reel);
}

void stk_reel_offer(StkReel *reel, GstSample *frame, double time, gboolean idle)
{
    const int rate = idle ? IDLE_FRAMES_A_SECOND : FRAMES_A_SECOND;
    if (floor(time * rate) <= floor(reel->last_time * rate))
        return;
    reel->last_time = time;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reel->lock);
    StkStill *still = &reel->stills[reel->oldest];
    *still = (StkStill){time, stk_shrink(reel->shrinker, frame, still->frame)};
    reel->oldest = (reel->oldest + 1) % LENGTH;
}

GArray *stk_reel_cut(StkReel *reel, double from, double to)
{
    GArray *cut = g_array_new(FALSE, FALSE, sizeof(StkStill));
    g_array_set_clear_func(cut, clear_still);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reel->lock);
    for (int i = 0; i < LENGTH; i++) {
        const StkStill still = reel->stills[(reel->oldest + i) % LENGTH];
        if (still.frame && still.time >= from && still.time <= to) {
            gst_sample_ref(still.frame);
            g_array_append_val(cut, still);
        }
    }
    return cut;
}

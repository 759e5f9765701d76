#include "pipelines/element/lookout.h"

#include <math.h>

/* What other threads have asked for since the last frame. */
typedef struct {
    bool configure;
    bool start_over;
    bool resume;
    StkTower tower;
    int next_move_id;
    double earliest_time;
} Requests;

typedef struct {
    bool running;
    double time;
    double offset;    /* from timestamps to `time`; NAN after a break */
    gint64 wall_time; /* of the last frame, in microseconds */
} Clock;

struct StkLookout {
    GMutex lock; /* guards this group, and is never held while vision works */
    StkVisionOptions options;
    StkProfile profile;
    Requests requests;
    StkSight sight;

    /* The feeding thread's own. */
    StkWatcher *watcher;
    Clock clock;
    StkObserver observer;
    void *user;
};

StkLookout *stk_lookout_new(const StkVisionOptions *options)
{
    StkLookout *lookout = g_atomic_rc_box_new0(StkLookout);
    g_mutex_init(&lookout->lock);
    lookout->sight.status = STK_READ_NO_TOWER;
    if (options) {
        lookout->options = *options;
        stk_lookout_set_profile(lookout, options->profile);
    }
    return lookout;
}

StkLookout *stk_lookout_ref(StkLookout *lookout)
{
    return g_atomic_rc_box_acquire(lookout);
}

static void clear_lookout(gpointer data)
{
    StkLookout *lookout = data;
    g_clear_pointer(&lookout->watcher, stk_watcher_free);
    g_mutex_clear(&lookout->lock);
}

void stk_lookout_unref(StkLookout *lookout)
{
    g_atomic_rc_box_release_full(lookout, clear_lookout);
}

void stk_lookout_get_sight(StkLookout *lookout, StkSight *sight)
{
    g_mutex_lock(&lookout->lock);
    *sight = lookout->sight;
    g_mutex_unlock(&lookout->lock);
}

void stk_lookout_set_profile(StkLookout *lookout, const StkProfile *profile)
{
    g_mutex_lock(&lookout->lock);
    if (profile)
        lookout->profile = *profile;
    lookout->options.profile = profile ? &lookout->profile : NULL;
    lookout->requests.configure = true;
    g_mutex_unlock(&lookout->lock);
}

void stk_lookout_set_hint(StkLookout *lookout, StkBox hint)
{
    g_mutex_lock(&lookout->lock);
    lookout->options.hint = hint;
    lookout->requests.configure = true;
    g_mutex_unlock(&lookout->lock);
}

void stk_lookout_set_trace(StkLookout *lookout, StkTrace trace)
{
    g_mutex_lock(&lookout->lock);
    lookout->options.trace = trace;
    lookout->requests.configure = true;
    g_mutex_unlock(&lookout->lock);
}

void stk_lookout_resume(StkLookout *lookout, const StkTower *tower, int next_move_id)
{
    g_mutex_lock(&lookout->lock);
    lookout->requests.resume = true;
    lookout->requests.tower = *tower;
    lookout->requests.next_move_id = next_move_id;
    g_mutex_unlock(&lookout->lock);
}

void stk_lookout_start_over(StkLookout *lookout)
{
    g_mutex_lock(&lookout->lock);
    lookout->requests.start_over = true;
    lookout->requests.resume = false;
    g_mutex_unlock(&lookout->lock);
}

void stk_lookout_skip_to(StkLookout *lookout, double time)
{
    g_mutex_lock(&lookout->lock);
    lookout->requests.earliest_time = time;
    g_mutex_unlock(&lookout->lock);
}

static void publish_reading(StkLookout *lookout)
{
    g_mutex_lock(&lookout->lock);
    lookout->sight.status = stk_watcher_reading(lookout->watcher, &lookout->sight.reading);
    g_mutex_unlock(&lookout->lock);
}

static void relay(void *user, const StkObservation *observation)
{
    StkLookout *lookout = user;
    /* Another thread may hear of the tower, and ask for the sight, before this frame is done. */
    if (observation->kind == STK_SAW_TOWER)
        publish_reading(lookout);
    lookout->observer(lookout->user, observation);
}

/* Returns the earliest time that the next frame may have. */
static double grant_requests(StkLookout *lookout)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lookout->lock);
    Requests *requests = &lookout->requests;
    if (requests->start_over)
        g_clear_pointer(&lookout->watcher, stk_watcher_free);
    if (!lookout->watcher)
        lookout->watcher = stk_watcher_new(&lookout->options, relay, lookout);
    else if (requests->configure)
        stk_watcher_configure(lookout->watcher, &lookout->options);
    if (!lookout->watcher)
        g_error("out of memory"); /* as every other allocation under GLib does */
    if (requests->resume)
        stk_watcher_resume(lookout->watcher, &requests->tower, requests->next_move_id);
    requests->configure = requests->start_over = requests->resume = false;
    return requests->earliest_time;
}

static double advance_clock(Clock *clock, double timestamp, double earliest)
{
    gint64 now = g_get_monotonic_time();
    double time = clock->running ? timestamp + clock->offset : 0;
    if (isnan(time) || time < clock->time)
        time = clock->time + (double)(now - clock->wall_time) / G_USEC_PER_SEC;
    time = fmax(time, earliest);
    *clock = (Clock){.running = true, .time = time, .offset = time - timestamp, .wall_time = now};
    return time;
}

static void publish_sight(StkLookout *lookout, const StkFrame *frame)
{
    StkSight *sight = &lookout->sight;
    g_mutex_lock(&lookout->lock);
    sight->frames++;
    sight->time = lookout->clock.time;
    sight->width = frame->width;
    sight->height = frame->height;
    sight->idle = stk_watcher_is_idle(lookout->watcher);
    sight->status = stk_watcher_reading(lookout->watcher, &sight->reading);
    g_mutex_unlock(&lookout->lock);
}

void stk_lookout_feed(StkLookout *lookout, const StkFrame *frame, double timestamp,
                      StkObserver observer, void *user)
{
    lookout->observer = observer;
    lookout->user = user;
    double time = advance_clock(&lookout->clock, timestamp, grant_requests(lookout));
    stk_watcher_feed(lookout->watcher, frame, time);
    publish_sight(lookout, frame);
}

double stk_lookout_now(const StkLookout *lookout)
{
    return lookout->clock.time;
}

void stk_lookout_break(StkLookout *lookout)
{
    lookout->clock.offset = NAN;
}

void stk_lookout_finish(StkLookout *lookout, StkObserver observer, void *user)
{
    lookout->observer = observer;
    lookout->user = user;
    if (lookout->watcher)
        stk_watcher_finish(lookout->watcher);
}

#include "app/recording/pair.h"

#include "app/cli/terminal.h"
#include "app/recording/progress.h"
#include "referee/error.h"
#include "referee/fusion/recordings.h"

/* Seconds after which a hand has as a rule left the block that it laid. */
static const double HAND_GONE = 0.5;

typedef struct {
    const StkAnalysis *listener;
    StkWatched watched;
    StkReading reading; /* the last */
} CameraLog;

static void clear_log(CameraLog *log)
{
    g_array_unref(log->watched.sightings);
    g_array_unref(log->watched.motion);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CameraLog, clear_log)

static CameraLog new_log(const StkAnalysis *listener)
{
    return (CameraLog){listener,
                       .watched.sightings = g_array_new(FALSE, FALSE, sizeof(StkSighting)),
                       .watched.motion = g_array_new(FALSE, FALSE, sizeof(float))};
}

static void note_down(void *user, const StkObservation *observation, double seen_at,
                      const StkReading *reading)
{
    CameraLog *log = user;
    g_array_append_vals(log->watched.sightings, &(StkSighting){*observation, seen_at}, 1);
    log->reading = *reading;
}

static void note_cut(void *user, const char *path, const StkPlayed *played)
{
    const StkAnalysis *listener = ((CameraLog *)user)->listener;
    if (listener->cut_off)
        listener->cut_off(listener->user, path, played);
}

static bool watch_into(CameraLog *log, StkAnalysis analysis, StkPlayed *played, GError **error)
{
    StkMotionMeter meter = {.shares = log->watched.motion};
    analysis.motion = &meter;
    analysis.observe = note_down;
    analysis.cut_off = note_cut;
    analysis.user = log;
    bool watched = stk_analyse(&analysis, played, error);
    stk_progress_clear();
    log->watched.start = meter.start;
    log->watched.end = played->end;
    return watched;
}

static bool watch_second(CameraLog *log, const StkAnalysis *first, const char *path, GError **error)
{
    g_autoptr(StkTrack) track = stk_track_new();
    StkAnalysis analysis = {
        .path = path,
        .span = {fmax(first->span.from - STK_MOST_APART, 0), first->span.to + STK_MOST_APART},
        .progress = first->progress,
        .vision = first->vision,
        .track = track,
    };
    StkPlayed played;
    g_autoptr(GError) cause = NULL;
    if (watch_into(log, analysis, &played, &cause) ||
        g_error_matches(cause, STK_MEDIA_ERROR, STK_MEDIA_ERROR_OUT_OF_RANGE))
        return true;
    g_propagate_prefixed_error(error, g_steal_pointer(&cause), "--also %s: ", path);
    return false;
}

static void pass_on(void *user, const StkObservation *observation)
{
    const CameraLog *log = user;
    log->listener->observe(log->listener->user, observation, observation->time + HAND_GONE,
                           &log->reading);
}

/* Returns whether it is the second. */
static bool go_by_one(CameraLog *first, const StkWatched *second, const char *second_path)
{
    const char *first_path = first->listener->path;
    const GArray *sightings = first->watched.sightings;
    bool by_second = stk_watched_count(second) > stk_watched_count(&first->watched) ||
                     (sightings->len == 0 && second->sightings->len > 0);
    stk_warn("%s shows too little of the game to be aligned with %s, so the calls, times and "
             "pictures are those of %s alone",
             by_second ? first_path : second_path, by_second ? second_path : first_path,
             by_second ? second_path : first_path);
    for (guint i = 0; !by_second && i < sightings->len; i++)
        pass_on(first, &g_array_index(sightings, StkSighting, i).seen);
    return by_second;
}

static void drop_the_poorer(StkWatched *first, const char *first_path, StkWatched *second,
                            const char *second_path)
{
    bool by_second =
        stk_watched_count(second) > stk_watched_count(first) || first->sightings->len == 0;
    stk_warn("the game cannot be followed in %s, so the calls are those of %s alone",
             by_second ? first_path : second_path, by_second ? second_path : first_path);
    stk_watched_keep_opening(by_second ? first : second, by_second ? second : first);
}

bool stk_analyse_pair(const StkAnalysis *first, const char *second, StkPlayed *played,
                      bool *by_second, GError **error)
{
    g_auto(CameraLog) one = new_log(first);
    g_auto(CameraLog) other = new_log(first);
    if (!watch_into(&one, *first, played, error) || !watch_second(&other, first, second, error))
        return false;

    double shift = 0;
    StkSync sync = stk_sync_recordings(&one.watched, &other.watched, &shift);
    if (sync == STK_SYNC_OTHER_TOWER)
        return STK_BAD_INPUT(
            error, "%s shows a different game, with another tower; give two recordings of one game",
            second);
    if (sync == STK_SYNC_OTHER_MOVES)
        return STK_BAD_INPUT(error,
                             "%s shows a different game, or starts over %.0f s apart: the moves do "
                             "not match; give two recordings of one game",
                             second, STK_MOST_APART);
    if (sync == STK_SYNC_TOO_LITTLE) {
        *by_second = go_by_one(&one, &other.watched, second);
        return true;
    }
    if (sync == STK_SYNC_ONE_SIDED)
        drop_the_poorer(&one.watched, first->path, &other.watched, second);
    /* Moves from before the first camera started still tell whose turn it is. */
    double from = first->span.from > 0 ? first->span.from : -INFINITY;
    stk_watched_shift(&other.watched, shift, from, first->span.to);
    stk_fuse_recordings(&one.watched, &other.watched, pass_on, &one);
    return true;
}

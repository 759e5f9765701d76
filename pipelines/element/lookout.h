/* A watcher that several threads can share and that outlives any one pipeline. The stackovision
 * element feeds it; to restart a source in mid-game, give the same lookout to the next element.
 *
 * Any thread may call the functions of the first half, and none of them waits for vision: a change
 * takes effect at the next frame, and the sight is that of the last one. */
#ifndef STACKO_PIPELINES_ELEMENT_LOOKOUT_H
#define STACKO_PIPELINES_ELEMENT_LOOKOUT_H

#include <glib.h>

#include "vision/watcher.h"

typedef struct StkLookout StkLookout;

/* What the last frame showed. */
typedef struct {
    guint64 frames; /* looked at so far, over all streams; the rest means nothing while 0 */
    double time;    /* on the clock of the observations */
    int width;
    int height;
    bool idle;            /* see stk_watcher_is_idle() */
    StkReadStatus status; /* whether a tower is in view, or why not */
    StkReading reading;   /* the last tower that was in view; no layers before the first */
} StkSight;

/* Copies `options`, which may be NULL, and its profile. */
StkLookout *stk_lookout_new(const StkVisionOptions *options);
StkLookout *stk_lookout_ref(StkLookout *lookout);
void stk_lookout_unref(StkLookout *lookout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkLookout, stk_lookout_unref)

void stk_lookout_get_sight(StkLookout *lookout, StkSight *sight);

/* Copies `profile`; NULL goes back to none. */
void stk_lookout_set_profile(StkLookout *lookout, const StkProfile *profile);

/* An empty box takes the hint away. */
void stk_lookout_set_hint(StkLookout *lookout, StkBox hint);

/* The callbacks run on the streaming thread, and the old ones until the frame in hand is done. */
void stk_lookout_set_trace(StkLookout *lookout, StkTrace trace);

/* See stk_watcher_resume(). */
void stk_lookout_resume(StkLookout *lookout, const StkTower *tower, int next_move_id);

/* Forgets the game, so that the next tower in view begins a new one. The clock runs on. */
void stk_lookout_start_over(StkLookout *lookout);

/* The clock reads 0 at the first frame and never goes back. This puts it forward, so that the next
 * frame is at `time` or later: for a resumed game, or a recording entered in the middle. */
void stk_lookout_skip_to(StkLookout *lookout, double time);

/* The rest is for whoever brings the frames, one thread at a time. */

/* `timestamp` is in seconds from any origin, or NAN for none, when the wall clock stands in. */
void stk_lookout_feed(StkLookout *lookout, const StkFrame *frame, double timestamp,
                      StkObserver observer, void *user);

/* The time of the frame in hand, or else of the last one. */
double stk_lookout_now(const StkLookout *lookout);

/* The next timestamp has a new origin; the wall clock measures the gap up to it. */
void stk_lookout_break(StkLookout *lookout);

/* See stk_watcher_finish(). */
void stk_lookout_finish(StkLookout *lookout, StkObserver observer, void *user);

#endif

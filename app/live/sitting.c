#include "app/live/sitting.h"

#include <gio/gio.h>

#include "pipelines/element/video_frame.h"

enum {
    PAUSE_MS = 200, /* between frames, and between looks at whether the camera has settled */
    MOST_FRAMES = 5,
    PATIENCE_SECONDS = 25, /* after which no further frame is begun */
};

/* Counted, because neither a grab nor the thread can be called off. */
struct StkSitting {
    StkEye *eye;
    StkSteady *steady;
    StkSittingDone done; /* NULL once freed */
    void *user;
    StkCalibrator *calibrator;
    GstSample *frame; /* the thread's, while it runs */
    int frames;
    gint64 deadline;
    guint timer;
};

static void clear(gpointer data)
{
    StkSitting *sitting = data;
    stk_calibrator_free(sitting->calibrator);
    g_clear_pointer(&sitting->frame, gst_sample_unref);
}

static void finish(StkSitting *sitting)
{
    StkCalibration result = {0};
    g_autoptr(GError) error = NULL;
    stk_calibrator_finish(sitting->calibrator, &result, &error);
    sitting->done(sitting->user, &result, error);
}

static gboolean on_due(gpointer data);

static void go_on(StkSitting *sitting, bool wants_more)
{
    if (wants_more && g_get_monotonic_time() < sitting->deadline)
        sitting->timer = g_timeout_add(PAUSE_MS, on_due, sitting);
    else
        finish(sitting);
}

static void learn(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    (void)source;
    (void)cancellable;
    StkSitting *sitting = data;
    StkMappedFrame mapped = {0};
    bool more = stk_sample_map(sitting->frame, &mapped) &&
                stk_calibrator_add(sitting->calibrator, &mapped.frame);
    stk_sample_unmap(&mapped);
    g_task_return_boolean(task, more);
}

static void on_learnt(GObject *source, GAsyncResult *result, gpointer data)
{
    (void)source;
    StkSitting *sitting = data;
    g_clear_pointer(&sitting->frame, gst_sample_unref);
    bool more = g_task_propagate_boolean(G_TASK(result), NULL) && ++sitting->frames < MOST_FRAMES;
    if (sitting->done)
        go_on(sitting, more);
    g_atomic_rc_box_release_full(sitting, clear);
}

static void on_frame(void *user, GstSample *frame)
{
    StkSitting *sitting = user;
    if (sitting->done && frame) {
        sitting->frame = stk_sample_copy(frame);
        g_autoptr(GTask) task = g_task_new(NULL, NULL, on_learnt, g_atomic_rc_box_acquire(sitting));
        g_task_set_task_data(task, sitting, NULL);
        g_task_run_in_thread(task, learn);
    } else if (sitting->done) {
        go_on(sitting, true); /* vision may be busy searching, on a slow machine */
    }
    g_atomic_rc_box_release_full(sitting, clear);
}

static gboolean on_due(gpointer data)
{
    StkSitting *sitting = data;
    if (stk_steady_state(sitting->steady) == STK_STEADY_SETTLING)
        return G_SOURCE_CONTINUE;
    sitting->timer = 0;
    stk_feed_grab(sitting->eye->feed, on_frame, g_atomic_rc_box_acquire(sitting));
    return G_SOURCE_REMOVE;
}

StkSitting *stk_sitting_begin(StkEye *eye, StkSteady *steady, const StkCalibrationRequest *request,
                              StkSittingDone done, void *user)
{
    StkSitting *sitting = g_atomic_rc_box_new0(StkSitting);
    *sitting = (StkSitting){
        .eye = eye,
        .steady = steady,
        .done = done,
        .user = user,
        .calibrator = stk_calibrator_new(request),
        .deadline = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC,
        .timer = g_timeout_add(PAUSE_MS, on_due, sitting),
    };
    stk_steady_begin(steady);
    return sitting;
}

void stk_sitting_free(StkSitting *sitting)
{
    sitting->done = NULL;
    g_clear_handle_id(&sitting->timer, g_source_remove);
    g_atomic_rc_box_release_full(sitting, clear);
}

#include "pipelines/recording/analysis.h"

#include "pipelines/element/message.h"
#include "pipelines/element/stackovision.h"
#include "pipelines/launch.h"

/* The converter is idle unless the video has more than eight bits, or is grey. */
static const char TAIL[] = "videoconvert dither=none ! stackovision name=vision ! "
                           "fakesink name=sink sync=false async=false enable-last-sample=false";

typedef struct {
    const StkAnalysis *analysis;
    StkSharedWatcher *shared;
    bool started;
} Watch;

/* Sets the shared watcher's clock, so that times count from the file's start and not from the
 * span's. */
static bool admit(void *user, double time, double *until G_GNUC_UNUSED)
{
    Watch *watch = user;
    if (!watch->started)
        stk_shared_watcher_skip_to(watch->shared, time);
    watch->started = true;
    return true;
}

static GstPadProbeReturn note_sight(GstPad *pad G_GNUC_UNUSED, GstPadProbeInfo *info G_GNUC_UNUSED,
                                    gpointer user)
{
    Watch *watch = user;
    StkSight sight;
    stk_shared_watcher_get_sight(watch->shared, &sight);
    stk_track_add(watch->analysis->track, &sight);
    return GST_PAD_PROBE_OK;
}

static void take_message(void *user, GstMessage *message)
{
    const Watch *watch = user;
    StkObservation observation;
    if (!stk_observation_from_message(message, &observation))
        return;
    StkSight sight;
    stk_shared_watcher_get_sight(watch->shared, &sight);
    watch->analysis->observe(watch->analysis->user, &observation, stk_message_seen_at(message),
                             &sight.reading);
}

bool stk_analyse(const StkAnalysis *analysis, StkPlayed *played, GError **error)
{
    g_autoptr(GstElement) tail = stk_bin_new(TAIL, error);
    if (!tail)
        return false;
    g_autoptr(StkSharedWatcher) shared = stk_shared_watcher_new(analysis->vision);
    Watch watch = {.analysis = analysis, .shared = shared};

    g_autoptr(GstElement) vision = gst_bin_get_by_name(GST_BIN(tail), "vision");
    stk_vision_set_watcher(STK_VISION(vision), shared);
    gst_pad_add_probe(GST_BASE_TRANSFORM_SRC_PAD(vision), GST_PAD_PROBE_TYPE_BUFFER, note_sight,
                      &watch, NULL);
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(tail), "sink");
    stk_accept_padded_frames(sink);

    StkPlayback playback = {
        .path = analysis->path,
        .span = analysis->span,
        .progress = analysis->progress,
        .tail = tail,
        .admit = admit,
        .message = take_message,
        .user = &watch,
    };
    return stk_play(&playback, played, error);
}

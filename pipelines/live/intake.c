#include "pipelines/live/intake.h"

#include <gst/allocators/gstdmabuf.h>

#include "pipelines/launch.h"
#include "pipelines/live/graph.h"
#include "pipelines/live/strides.h"

struct StkIntake {
    StkFrameFunc deliver;
    void *user;
    gint64 origin_us; /* the monotonic time of the first frame of all */

    /* Of the present pipeline. */
    gboolean stamped;
    gboolean live;
    GstClockTime first_pts;
    GstClockTime first_time;

    GMutex lock;
    GCond wake;
    gboolean detached;
    unsigned count;
};

StkIntake *stk_intake_new(StkFrameFunc deliver, void *user)
{
    StkIntake *intake = g_new0(StkIntake, 1);
    intake->deliver = deliver;
    intake->user = user;
    g_mutex_init(&intake->lock);
    g_cond_init(&intake->wake);
    return intake;
}

void stk_intake_free(StkIntake *intake)
{
    g_mutex_clear(&intake->lock);
    g_cond_clear(&intake->wake);
    g_free(intake);
}

static gboolean is_live(GstPad *pad)
{
    g_autoptr(GstQuery) query = gst_query_new_latency();
    gboolean live = FALSE;
    if (gst_pad_peer_query(pad, query))
        gst_query_parse_latency(query, &live, NULL, NULL);
    return live;
}

/* Since the first frame of all. */
static GstClockTime time_of(StkIntake *intake, GstPad *pad, GstClockTime pts)
{
    const gboolean stamped = intake->stamped && GST_CLOCK_TIME_IS_VALID(pts);
    const gint64 now_us = stamped ? (gint64)(pts / GST_USECOND) : g_get_monotonic_time();
    if (intake->origin_us == 0)
        intake->origin_us = now_us;
    const GstClockTime now = (GstClockTime)MAX(now_us - intake->origin_us, 0) * GST_USECOND;
    if (intake->stamped)
        return now;

    if (!GST_CLOCK_TIME_IS_VALID(intake->first_pts)) {
        intake->live = is_live(pad);
        intake->first_pts = pts;
        intake->first_time = now;
    }
    if (intake->live || !GST_CLOCK_TIME_IS_VALID(pts) || pts < intake->first_pts)
        return now;
    return intake->first_time + (pts - intake->first_pts);
}

/* Returns whether the frame is still wanted. */
static gboolean wait_until_due(StkIntake *intake, GstClockTime time)
{
    const gint64 due_us = intake->origin_us + (gint64)(time / GST_USECOND);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&intake->lock);
    while (!intake->detached && g_get_monotonic_time() < due_us)
        g_cond_wait_until(&intake->wake, &intake->lock, due_us);
    intake->count++;
    return !intake->detached;
}

/* Takes over `buffer`. A camera's DMA buffers are uncached on a Pi, where vision's scattered reads
 * of single bytes would cost far more than one straight copy. */
static GstBuffer *make_cached(GstBuffer *buffer)
{
    if (gst_buffer_n_memory(buffer) == 0 ||
        !gst_is_dmabuf_memory(gst_buffer_peek_memory(buffer, 0)))
        return gst_buffer_make_writable(buffer);
    GstBuffer *copy = gst_buffer_copy_deep(buffer);
    gst_buffer_unref(buffer);
    return copy;
}

static GstPadProbeReturn on_buffer(GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
    StkIntake *intake = data;
    g_autoptr(GstBuffer) buffer = make_cached(GST_PAD_PROBE_INFO_BUFFER(probe));
    g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
    GstVideoInfo info;
    if (!buffer || !caps || !gst_video_info_from_caps(&info, caps))
        return GST_PAD_PROBE_HANDLED;

    const GstClockTime time = time_of(intake, pad, GST_BUFFER_PTS(buffer));
    if (!wait_until_due(intake, time))
        return GST_PAD_PROBE_HANDLED;
    GST_BUFFER_PTS(buffer) = time;
    GST_BUFFER_DTS(buffer) = GST_CLOCK_TIME_NONE;
    if (intake->stamped)
        GST_BUFFER_FLAG_SET(buffer, GST_BUFFER_FLAG_NON_DROPPABLE);
    stk_declare_strides(buffer, &info);

    g_autoptr(GstSample) frame = gst_sample_new(buffer, caps, NULL, NULL);
    intake->deliver(intake->user, frame);
    return GST_PAD_PROBE_HANDLED;
}

void stk_intake_attach(StkIntake *intake, GstElement *pipeline, gboolean stamped)
{
    intake->stamped = stamped;
    intake->first_pts = GST_CLOCK_TIME_NONE;
    intake->detached = FALSE;
    intake->count = 0;

    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(pipeline), STK_GRAPH_SINK);
    g_object_set(sink, "async", FALSE, NULL); /* no buffer will reach it to preroll on */
    g_autoptr(GstPad) pad = gst_element_get_static_pad(sink, "sink");
    gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, on_buffer, intake, NULL);
    stk_accept_padded_frames(sink);
}

void stk_intake_detach(StkIntake *intake)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&intake->lock);
    intake->detached = TRUE;
    g_cond_broadcast(&intake->wake);
}

unsigned stk_intake_count(StkIntake *intake)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&intake->lock);
    return intake->count;
}

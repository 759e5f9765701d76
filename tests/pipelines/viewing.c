#include "tests/pipelines/viewing.h"

#include "pipelines/element/video_frame.h"
#include "pipelines/launch.h"
#include "tests/pipelines/studio.h"

typedef struct {
    Viewing viewing;
    bool expects_card;
} Viewer;

static guint hash_of(const StkFrame *frame)
{
    const StkComponent *first = &frame->components[0];
    guint hash = 0;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            hash = 33 * hash + first->data[y * first->stride + x * first->step];
    return hash;
}

static GstPadProbeReturn look(GstPad *pad, GstPadProbeInfo *info, gpointer user)
{
    Viewer *viewer = user;
    Viewing *viewing = &viewer->viewing;
    GstVideoFrame video;
    if (viewing->frames == MAX_VIEWED || !stk_map_probed_frame(pad, info, GST_MAP_READ, &video))
        return GST_PAD_PROBE_OK;
    StkFrame frame = stk_frame_from_video(&video);
    int index = viewing->frames++;
    /* One wrong frame says enough. */
    viewing->cards += viewer->expects_card && viewing->cards == index && shows_card(&frame);
    viewing->hashes[index] = hash_of(&frame);
    viewing->times[index] = stk_stream_time(pad, info->data) - viewing->played.origin;
    if (index > 0)
        viewing->longest_gap =
            fmax(viewing->longest_gap, viewing->times[index] - viewing->times[index - 1]);
    gst_video_frame_unmap(&video);
    return GST_PAD_PROBE_OK;
}

static Viewing play(StkPlayback playback, bool expects_card)
{
    Viewer viewer = {.viewing.error = -1, .expects_card = expects_card};
    g_autoptr(GstElement) tail = stk_bin_new(
        "videoconvert ! stackovision ! fakesink name=sink sync=false async=false", NULL);
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(tail), "sink");
    stk_accept_padded_frames(sink);
    gst_pad_add_probe(sink->sinkpads->data, GST_PAD_PROBE_TYPE_BUFFER, look, &viewer, NULL);
    playback.tail = tail;
    g_autoptr(GError) error = NULL;
    if (!stk_play(&playback, &viewer.viewing.played, &error)) {
        viewer.viewing.error = error->code;
        g_strlcpy(viewer.viewing.message, error->message, sizeof viewer.viewing.message);
    }
    return viewer.viewing;
}

Viewing view_span(const char *path, StkSpan span, bool every_frame)
{
    return play((StkPlayback){.path = path, .span = span, .every_frame = every_frame}, false);
}

Viewing view(const char *path)
{
    return view_span(path, STK_WHOLE_RECORDING, false);
}

Viewing view_idly(const char *path)
{
    return play((StkPlayback){.path = path, .span = STK_WHOLE_RECORDING, .idle = &(gint){TRUE}},
                false);
}

Viewing view_card(const char *path)
{
    return play((StkPlayback){.path = path, .span = STK_WHOLE_RECORDING}, true);
}

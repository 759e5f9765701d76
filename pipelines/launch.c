#include "pipelines/launch.h"

#include "pipelines/element/stackovision.h"

bool stk_gstreamer_init(GError **error)
{
    static bool registered;
    if (!gst_init_check(NULL, NULL, error))
        return false;
    if (!registered)
        registered = stk_vision_register(NULL);
    return true;
}

static GstPadProbeReturn offer_video_meta(GstPad *pad G_GNUC_UNUSED, GstPadProbeInfo *info,
                                          gpointer user G_GNUC_UNUSED)
{
    GstQuery *query = GST_PAD_PROBE_INFO_QUERY(info);
    if (GST_QUERY_TYPE(query) != GST_QUERY_ALLOCATION)
        return GST_PAD_PROBE_OK;
    gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, NULL);
    return GST_PAD_PROBE_HANDLED;
}

void stk_accept_padded_frames(GstElement *sink)
{
    g_autoptr(GstPad) pad = gst_element_get_static_pad(sink, "sink");
    gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, offer_video_meta, NULL, NULL);
}

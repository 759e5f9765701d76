#include "pipelines/live/graph.h"

#include "pipelines/recording/decoder.h"

#define CAMERA " name=" STK_GRAPH_CAMERA " "
#define SINK " ! video/x-raw ! fakesink name=" STK_GRAPH_SINK " sync=false enable-last-sample=false"

/* A JPEG stands alone, so a slow machine can drop one before it pays for decoding it. */
#define NEWEST_ONLY " ! queue leaky=downstream max-size-buffers=1"

/* Left open, the format may come out grey; a Pi 5 refuses any other colorimetry; smaller sizes
 * crop the sensor; and rows of 1920 need no padding. */
#define LIBCAMERA_GRAPH                                                                            \
    "libcamerasrc" CAMERA "! capsfilter caps=video/x-raw,format=NV12,width=1920,height=1080,"      \
    "framerate=30/1,interlace-mode=progressive,colorimetry=bt709" SINK

/* In order of preference. USB carries full size at full rate only as MJPEG. */
#define V4L2_GRAPH                                                                                 \
    "v4l2src" CAMERA                                                                               \
    "! capsfilter caps=\"image/jpeg,width=1920,height=1080,framerate=[15/1,30/1];"                 \
    "image/jpeg,width=[1280,1920];video/x-raw,width=[1280,1920],framerate=[10/1,30/1];"            \
    "image/jpeg;video/x-raw\"" NEWEST_ONLY " ! decodebin" SINK

/* TCP, because a packet lost on Wi-Fi smears the picture until the next key frame. The default
 * latency is two seconds. */
#define RTSP_GRAPH                                                                                 \
    "rtspsrc" CAMERA "protocols=tcp latency=300 drop-on-latency=true"                              \
    " ! application/x-rtp,media=video ! decodebin" SINK

#define MJPEG_GRAPH                                                                                \
    "souphttpsrc" CAMERA "is-live=true do-timestamp=true retries=0"                                \
    " ! multipartdemux ! image/jpeg" NEWEST_ONLY " ! jpegdec" SINK

/* The location is set as a property, never written into the description. */
static const struct {
    const char *description;
    const char *location_property;
} GRAPHS[] = {
    [STK_SOURCE_LIBCAMERA] = {LIBCAMERA_GRAPH, "camera-name"},
    [STK_SOURCE_V4L2] = {V4L2_GRAPH, "device"},
    [STK_SOURCE_RTSP] = {RTSP_GRAPH, "location"},
    [STK_SOURCE_MJPEG] = {MJPEG_GRAPH, "location"},
};

static GstElement *parse(const char *description, GError **error)
{
    GstElement *pipeline =
        gst_parse_launch_full(description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
    return pipeline ? gst_object_ref_sink(pipeline) : NULL;
}

static GstElement *file_graph(const StkSource *source, GError **error)
{
    g_autoptr(GstElement) decoder =
        stk_decoder_new(source->location, &(StkDecoderOptions){.every_frame = true}, error);
    if (!decoder)
        return NULL;
    GstElement *pipeline =
        parse(source->kind == STK_SOURCE_FILE ? "identity name=decoded" SINK
                                              : "imagefreeze name=decoded is-live=true" SINK,
              error);
    if (!pipeline)
        return NULL;
    g_autoptr(GstElement) decoded = gst_bin_get_by_name(GST_BIN(pipeline), "decoded");
    gst_element_set_name(decoder, STK_GRAPH_CAMERA);
    gst_bin_add(GST_BIN(pipeline), decoder);
    gst_element_link(decoder, decoded);
    return pipeline;
}

/* The property came in libcamera 0.1 and was renamed in 0.4; its values stayed libcamera's own.
 * Without it, Camera Module 3 keeps its lens where it was. */
static void turn_on_autofocus(GstElement *camera)
{
    static const char *const NAMES[] = {"af-mode", "auto-focus-mode"};
    const int continuous = 2;
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        if (g_object_class_find_property(G_OBJECT_GET_CLASS(camera), NAMES[i]))
            g_object_set(camera, NAMES[i], continuous, NULL);
    }
}

GstElement *stk_graph_new(const StkSource *source, GError **error)
{
    if (stk_source_is_file(source))
        return file_graph(source, error);
    if (source->kind == STK_SOURCE_DESCRIPTION) {
        g_autofree char *description = g_strconcat(source->location, " ! decodebin" SINK, NULL);
        return parse(description, error);
    }

    GstElement *pipeline = parse(GRAPHS[source->kind].description, error);
    if (!pipeline)
        return NULL;
    g_autoptr(GstElement) camera = gst_bin_get_by_name(GST_BIN(pipeline), STK_GRAPH_CAMERA);
    if (source->location)
        g_object_set(camera, GRAPHS[source->kind].location_property, source->location, NULL);
    if (source->kind == STK_SOURCE_LIBCAMERA)
        turn_on_autofocus(camera);
    return pipeline;
}

GstElement *stk_graph_camera(GstElement *pipeline)
{
    GstElement *named = gst_bin_get_by_name(GST_BIN(pipeline), STK_GRAPH_CAMERA);
    if (named)
        return named;
    g_autoptr(GstIterator) sources = gst_bin_iterate_sources(GST_BIN(pipeline));
    g_auto(GValue) first = G_VALUE_INIT;
    return gst_iterator_next(sources, &first) == GST_ITERATOR_OK ? g_value_dup_object(&first)
                                                                 : NULL;
}

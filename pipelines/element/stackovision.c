#include "pipelines/element/stackovision.h"

#include <math.h>

#include "pipelines/element/message.h"
#include "pipelines/element/video_frame.h"

struct _StkVision {
    GstVideoFilter parent;
    StkSharedWatcher *given_watcher; /* NULL unless the application has set one */
    StkSharedWatcher *shared;        /* the one in use, from start to stop */
    gint finish_on_eos;              /* atomic */
};

enum {
    PROP_FINISH_ON_EOS = 1
};

G_DEFINE_TYPE(StkVision, stk_vision, GST_TYPE_VIDEO_FILTER)

static void post_observation(void *user, const StkObservation *observation)
{
    double seen_at = stk_shared_watcher_now(STK_VISION(user)->shared);
    GstStructure *structure = stk_observation_to_structure(observation, seen_at);
    gst_element_post_message(user, gst_message_new_element(user, structure));
}

static GstFlowReturn look_at_frame(GstVideoFilter *filter, GstVideoFrame *video)
{
    GstClockTime running_time = gst_segment_to_running_time(
        &GST_BASE_TRANSFORM(filter)->segment, GST_FORMAT_TIME, GST_BUFFER_PTS(video->buffer));
    double timestamp =
        GST_CLOCK_TIME_IS_VALID(running_time) ? (double)running_time / GST_SECOND : NAN;
    StkFrame frame = stk_frame_from_video(video);
    stk_shared_watcher_feed(STK_VISION(filter)->shared, &frame, timestamp, post_observation,
                            filter);
    return GST_FLOW_OK;
}

static gboolean handle_sink_event(GstBaseTransform *transform, GstEvent *event)
{
    StkVision *self = STK_VISION(transform);
    if (GST_EVENT_TYPE(event) == GST_EVENT_FLUSH_STOP)
        stk_shared_watcher_break(self->shared);
    else if (GST_EVENT_TYPE(event) == GST_EVENT_EOS && g_atomic_int_get(&self->finish_on_eos))
        stk_shared_watcher_finish(self->shared, post_observation, self);
    return GST_BASE_TRANSFORM_CLASS(stk_vision_parent_class)->sink_event(transform, event);
}

static gboolean start(GstBaseTransform *transform)
{
    StkVision *self = STK_VISION(transform);
    self->shared = self->given_watcher ? stk_shared_watcher_ref(self->given_watcher)
                                       : stk_shared_watcher_new(NULL);
    stk_shared_watcher_break(self->shared);
    return TRUE;
}

static gboolean stop(GstBaseTransform *transform)
{
    g_clear_pointer(&STK_VISION(transform)->shared, stk_shared_watcher_unref);
    return TRUE;
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    if (id == PROP_FINISH_ON_EOS)
        g_atomic_int_set(&STK_VISION(object)->finish_on_eos, g_value_get_boolean(value));
    else
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == PROP_FINISH_ON_EOS)
        g_value_set_boolean(value, g_atomic_int_get(&STK_VISION(object)->finish_on_eos));
    else
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&STK_VISION(object)->given_watcher, stk_shared_watcher_unref);
    G_OBJECT_CLASS(stk_vision_parent_class)->finalize(object);
}

static void describe_element(GstElementClass *element)
{
    gst_element_class_set_static_metadata(
        element, "Stacko vision", "Filter/Analyzer/Video",
        "Follows an UNO Stacko tower, and posts its moves and its fall on the bus",
        "The Stacko project");
    g_autoptr(GstCaps) caps = gst_caps_from_string(GST_VIDEO_CAPS_MAKE(STK_VIDEO_FORMATS));
    gst_element_class_add_pad_template(
        element, gst_pad_template_new("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
    gst_element_class_add_pad_template(
        element, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
}

static void stk_vision_class_init(StkVisionClass *class)
{
    GObjectClass *object = G_OBJECT_CLASS(class);
    object->set_property = set_property;
    object->get_property = get_property;
    object->finalize = finalize;
    g_object_class_install_property(
        object, PROP_FINISH_ON_EOS,
        g_param_spec_boolean("finish-on-eos", "Finish on EOS",
                             "At the end of the stream, report what was waiting for more evidence",
                             TRUE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

    describe_element(GST_ELEMENT_CLASS(class));

    GstBaseTransformClass *transform = GST_BASE_TRANSFORM_CLASS(class);
    transform->start = start;
    transform->stop = stop;
    transform->sink_event = handle_sink_event;
    /* In passthrough the base class maps each frame read-only, through its GstVideoMeta. */
    transform->passthrough_on_same_caps = TRUE;
    GST_VIDEO_FILTER_CLASS(class)->transform_frame_ip = look_at_frame;
}

static void stk_vision_init(StkVision *self)
{
    self->finish_on_eos = TRUE;
    gst_base_transform_set_passthrough(GST_BASE_TRANSFORM(self), TRUE);
}

gboolean stk_vision_register(GstPlugin *plugin)
{
    return gst_element_register(plugin, "stackovision", GST_RANK_NONE, STK_TYPE_VISION);
}

GstElement *stk_vision_new(StkSharedWatcher *shared)
{
    StkVision *vision = g_object_new(STK_TYPE_VISION, NULL);
    stk_vision_set_watcher(vision, shared);
    return GST_ELEMENT(vision);
}

void stk_vision_set_watcher(StkVision *vision, StkSharedWatcher *shared)
{
    StkSharedWatcher *old = vision->given_watcher;
    vision->given_watcher = stk_shared_watcher_ref(shared);
    g_clear_pointer(&old, stk_shared_watcher_unref);
}

#include "pipelines/recording/source.h"

#include <string.h>

#include "pipelines/launch.h"
#include "pipelines/recording/colour_tags.h"
#include "pipelines/recording/diagnosis.h"
#include "pipelines/recording/thinning.h"

/* Each of these passes frames through untouched unless it has work to do. */
static const char STRAIGHTENER[] =
    "videoconvert ! deinterlace fields=top method=linear ! videoflip video-direction=auto ! "
    "videoscale ! capsfilter caps=video/x-raw,pixel-aspect-ratio=1/1";

/* Lives as long as its bin. */
typedef struct {
    char *path;
    StkSourceOptions options;
    GstElement *bin;
    GstPad *decoded; /* the straightener's sink pad */
    GstVideoColorimetry container_tags;

    GMutex lock; /* each stream has a thread of its own */
    StkSymptoms symptoms;
    bool sound_chosen;
} Source;

G_DEFINE_QUARK(stk_source, source)

static Source *source_of(GstElement *bin)
{
    return g_object_get_qdata(G_OBJECT(bin), source_quark());
}

static void free_source(gpointer data)
{
    Source *source = data;
    g_free(source->path);
    gst_clear_object(&source->decoded);
    gst_clear_caps(&source->symptoms.type);
    gst_clear_caps(&source->symptoms.undecodable);
    g_mutex_clear(&source->lock);
    g_free(source);
}

static bool is_of_type(const GstCaps *caps, const char *prefix)
{
    return caps && gst_caps_get_size(caps) > 0 &&
           g_str_has_prefix(gst_structure_get_name(gst_caps_get_structure(caps, 0)), prefix);
}

static bool is_picture(const GstCaps *caps)
{
    return is_of_type(caps, "video/") || is_of_type(caps, "image/");
}

/* The first caps are those of the file, and later ones those of its streams. */
static gboolean should_decode(GstElement *decoder G_GNUC_UNUSED, GstPad *pad G_GNUC_UNUSED,
                              GstCaps *caps, Source *source)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
    bool is_file = !source->symptoms.type;
    if (is_file)
        source->symptoms.type = gst_caps_ref(caps);
    if (!is_of_type(caps, "audio/"))
        return TRUE;
    source->symptoms.has_sound = true;
    return is_file || source->options.link_sound;
}

static void note_undecodable(GstElement *decoder G_GNUC_UNUSED, GstPad *pad G_GNUC_UNUSED,
                             GstCaps *caps, Source *source)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
    if (is_picture(caps))
        gst_caps_replace(&source->symptoms.undecodable, caps);
}

/* Refuses a picture past the limit before the decoder has made room for it. */
static GstPadProbeReturn check_size(GstPad *pad G_GNUC_UNUSED, GstPadProbeInfo *info, gpointer user)
{
    const GstCaps *caps = stk_probed_caps(info);
    int width = 0;
    int height = 0;
    g_autoptr(GError) error = NULL;
    if (!caps ||
        !gst_structure_get(gst_caps_get_structure(caps, 0), "width", G_TYPE_INT, &width, "height",
                           G_TYPE_INT, &height, NULL) ||
        stk_media_check_size(width, height, STK_MAX_VIDEO_MEGAPIXELS, &error))
        return GST_PAD_PROBE_OK;
    gst_element_post_message(user, gst_message_new_error(user, error, NULL));
    return GST_PAD_PROBE_DROP;
}

static bool has_role(GstElement *element, const char *role)
{
    const char *roles = gst_element_get_metadata(element, GST_ELEMENT_METADATA_KLASS);
    return roles && strstr(roles, role) && (strstr(roles, "Video") || strstr(roles, "Image"));
}

static void prepare_element(GstBin *decoder G_GNUC_UNUSED, GstElement *element, Source *source)
{
    g_autoptr(GstPad) pad = gst_element_get_static_pad(element, "sink");
    if (pad && has_role(element, "Parser"))
        stk_colour_tags_hold_back(pad, &source->container_tags);
    if (!pad || !has_role(element, "Decoder"))
        return;
    gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, check_size, source->bin, NULL);
    if (!source->options.every_frame)
        stk_thin_before_decoder(pad);
}

static GstPad *expose(GstElement *bin, const char *name, GstPad *target)
{
    GstPad *pad = gst_ghost_pad_new(name, target);
    gst_element_add_pad(bin, pad);
    return pad;
}

/* The first picture and the first sound are the ones that a player would choose too. */
static void link_stream(GstElement *decoder G_GNUC_UNUSED, GstPad *pad, Source *source)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
    g_autoptr(GstCaps) caps = gst_pad_query_caps(pad, NULL);
    if (is_picture(caps) && !gst_pad_is_linked(source->decoded)) {
        source->symptoms.has_picture = true;
        gst_pad_link(pad, source->decoded);
    } else if (is_of_type(caps, "audio/x-raw") && source->options.link_sound &&
               !source->sound_chosen) {
        source->sound_chosen = true;
        source->options.link_sound(source->options.user, expose(source->bin, "sound", pad));
    }
}

/* With nothing linked, the sound would be read to its end before anything failed. */
static void demand_picture(GstElement *decoder, Source *source)
{
    if (!gst_pad_is_linked(source->decoded))
        GST_ELEMENT_ERROR(decoder, STREAM, WRONG_TYPE, (NULL), ("no video stream"));
}

static void add_straightener(Source *source, GstElement *straightener)
{
    gst_bin_add(GST_BIN(source->bin), straightener);
    source->decoded = gst_element_get_static_pad(straightener, "sink");
    g_autoptr(GstPad) straightened = gst_element_get_static_pad(straightener, "src");
    expose(source->bin, "src", straightened);
    stk_colour_tags_merge(source->decoded, &source->container_tags);
    gst_pad_add_probe(source->decoded, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, check_size, source->bin,
                      NULL);
}

static void steer_decoder(Source *source)
{
    g_autoptr(GstElement) file = gst_bin_get_by_name(GST_BIN(source->bin), "file");
    g_object_set(file, "location", source->path, NULL);
    g_autoptr(GstElement) decoder = gst_bin_get_by_name(GST_BIN(source->bin), "decoder");
    g_signal_connect(decoder, "autoplug-continue", G_CALLBACK(should_decode), source);
    g_signal_connect(decoder, "unknown-type", G_CALLBACK(note_undecodable), source);
    g_signal_connect(decoder, "element-added", G_CALLBACK(prepare_element), source);
    g_signal_connect(decoder, "pad-added", G_CALLBACK(link_stream), source);
    g_signal_connect(decoder, "no-more-pads", G_CALLBACK(demand_picture), source);
}

GstElement *stk_source_new(const char *path, const StkSourceOptions *options, GError **error)
{
    StkMediaKind kind = STK_MEDIA_OTHER;
    if (!stk_media_sniff(path, &kind, error))
        return NULL;
    g_autoptr(GstElement) straightener = stk_bin_new(STRAIGHTENER, error);
    GstElement *bin =
        straightener ? stk_bin_new("filesrc name=file ! decodebin name=decoder", error) : NULL;
    if (!bin)
        return NULL;

    Source *source = g_new0(Source, 1);
    source->path = g_strdup(path);
    source->options = *options;
    source->bin = bin;
    g_mutex_init(&source->lock);
    g_object_set_qdata_full(G_OBJECT(bin), source_quark(), source, free_source);
    add_straightener(source, straightener);
    steer_decoder(source);
    return bin;
}

GstPad *stk_source_get_decoded_pad(GstElement *source)
{
    return gst_object_ref(source_of(source)->decoded);
}

bool stk_source_has_sound(GstElement *source)
{
    Source *self = source_of(source);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->symptoms.has_sound;
}

void stk_source_explain(GstElement *source, const GError *posted, GError **error)
{
    Source *self = source_of(source);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    stk_diagnose(self->path, &self->symptoms, posted, error);
}

#include "pipelines/recording/encoding.h"

#include "pipelines/launch.h"
#include "pipelines/recording/paint_probe.h"

/* Each queue holds what its stream is ahead of the other, so only their bytes are limited. */
#define QUEUE "queue max-size-buffers=0 max-size-time=0 max-size-bytes=64000000"

/* The setter calls the paint probe's colours what they are by then, also those that came as HDR. */
static const char PICTURE[] =
    "videoscale add-borders=false ! capsfilter name=size ! " STK_PAINT_PROBE " ! "
    "capssetter caps=video/x-raw,colorimetry=sRGB,pixel-aspect-ratio=1/1 ! videoconvert ! "
    "video/x-raw,format=I420,colorimetry=bt709 ! "
    "x264enc speed-preset=veryfast pass=qual quantizer=21 bitrate=16000 key-int-max=60 ! "
    "video/x-h264,profile=high ! " QUEUE " ! mp4mux name=muxer faststart=true ! "
    "filesink name=file async=false";
static const char SOUND[] = "audioconvert ! audioresample ! "
                            "audio/x-raw,channels=[1,2],rate={48000,44100} ! "
                            "avenc_aac bitrate=128000 ! " QUEUE;

/* Pixels. Older phones play nothing larger. */
static const double MAX_LONG_SIDE = 1920;
static const double MAX_SHORT_SIDE = 1080;

typedef struct {
    GstElement *picture;
    GstElement *sound;
} Branches;

static bool make_branches(Branches *branches, GError **error)
{
    branches->picture = stk_bin_new(PICTURE, error);
    branches->sound = branches->picture ? stk_bin_new(SOUND, error) : NULL;
    return branches->sound != NULL;
}

static void clear_branches(Branches *branches)
{
    gst_clear_object(&branches->picture);
    gst_clear_object(&branches->sound);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Branches, clear_branches)

bool stk_can_encode(GError **error)
{
    g_auto(Branches) branches = {0};
    return make_branches(&branches, error);
}

/* The muxer would wait for ever on a pad that gets no sound, so it has none until now. */
static GstPad *add_sound_pad(void *user)
{
    const Branches *branches = user;
    gst_bin_add(GST_BIN(branches->picture), branches->sound);
    g_autoptr(GstElement) muxer = gst_bin_get_by_name(GST_BIN(branches->picture), "muxer");
    gst_element_link_pads(branches->sound, "src", muxer, "audio_%u");
    gst_element_sync_state_with_parent(branches->sound);

    g_autoptr(GstPad) target = gst_element_get_static_pad(branches->sound, "sink");
    GstPad *pad = gst_ghost_pad_new("sound", target);
    gst_element_add_pad(branches->picture, pad);
    return pad;
}

static void set_property(GstElement *bin, const char *name, const char *property,
                         gconstpointer value)
{
    g_autoptr(GstElement) element = gst_bin_get_by_name(GST_BIN(bin), name);
    g_object_set(element, property, value, NULL);
}

/* 4:2:0 needs even sides. */
static int even(double size)
{
    return MAX((int)lround(size) / 2 * 2, 2);
}

static GstCaps *output_size(int width, int height)
{
    double scale =
        fmin(1, fmin(MAX_LONG_SIDE / MAX(width, height), MAX_SHORT_SIDE / MIN(width, height)));
    return gst_caps_new_simple("video/x-raw", "width", G_TYPE_INT, even(width * scale), "height",
                               G_TYPE_INT, even(height * scale), NULL);
}

bool stk_encode(const StkEncoding *encoding, GError **error)
{
    g_auto(Branches) branches = {0};
    if (!make_branches(&branches, error))
        return false;
    g_autoptr(GstCaps) size = output_size(encoding->width, encoding->height);
    set_property(branches.picture, "size", "caps", size);
    set_property(branches.picture, "muxer", "faststart-file", encoding->scratch);
    set_property(branches.picture, "file", "location", encoding->output);

    StkPlayed played;
    StkPaintProbe probe = {.paint = encoding->paint, .user = encoding->user, .played = &played};
    stk_paint_probe_attach(&probe, branches.picture);
    StkPlayback playback = {
        .path = encoding->path,
        .span = encoding->span,
        .progress = encoding->progress,
        .tail = branches.picture,
        .every_frame = true,
        .add_sound_pad = add_sound_pad,
        .user = &branches,
    };
    return stk_play(&playback, &played, error);
}

#include "pipelines/photo/decoders.h"

#include <webp/decode.h>
#include <webp/demux.h>

/* More pixels than this show no more of a block's print, and only cost memory. */
static const double MAX_KEPT_PIXELS = 20e6;

int stk_photo_reduction(int width, int height)
{
    int reduction = 1;
    while ((double)width * height > MAX_KEPT_PIXELS * reduction * reduction)
        reduction *= 2;
    return reduction;
}

void stk_photo_set_memory_error(GError **error)
{
    g_set_error_literal(error, STK_MEDIA_ERROR, STK_MEDIA_ERROR_TOO_LARGE,
                        "the photo does not fit in memory; scale it down");
}

GdkPixbuf *stk_photo_fail_as_damaged(GError **error)
{
    if (error && !*error)
        g_set_error_literal(error, STK_MEDIA_ERROR, STK_MEDIA_ERROR_DAMAGED,
                            "the photo is damaged or cut off; copy it again from the camera");
    return NULL;
}

static GdkPixbuf *new_pixbuf(int width, int height, bool alpha, GError **error)
{
    if (!stk_media_check_size(width, height, STK_MAX_PHOTO_MEGAPIXELS, error))
        return NULL;
    GdkPixbuf *pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, alpha, 8, width, height);
    if (!pixbuf)
        stk_photo_set_memory_error(error);
    return pixbuf;
}

/* Runs before any pixel is decoded. JPEG shrinks as it decodes; a size of 0 stops the loader. */
static void choose_size(GdkPixbufLoader *loader, int width, int height, gpointer error)
{
    int reduction = stk_photo_reduction(width, height);
    if (!stk_media_check_size(width, height, STK_MAX_PHOTO_MEGAPIXELS, error))
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    else if (reduction > 1)
        gdk_pixbuf_loader_set_size(loader, (width + reduction - 1) / reduction,
                                   (height + reduction - 1) / reduction);
}

GdkPixbuf *stk_decode_with_pixbuf(const guint8 *data, size_t size, const char *type, GError **error)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type(type, NULL);
    if (!loader) {
        g_set_error(error, STK_MEDIA_ERROR, STK_MEDIA_ERROR_MISSING_PLUGIN,
                    "no decoder for %s pictures is installed; save it as JPEG or PNG", type);
        return NULL;
    }
    GError *refusal = NULL;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), &refusal);
    /* A loader that fails to take the data closes itself. */
    bool decoded =
        gdk_pixbuf_loader_write(loader, data, size, NULL) && gdk_pixbuf_loader_close(loader, NULL);
    if (refusal) {
        g_propagate_error(error, refusal);
        return NULL;
    }
    GdkPixbuf *pixbuf = decoded ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    return pixbuf ? g_object_ref(pixbuf) : stk_photo_fail_as_damaged(error);
}

GdkPixbuf *stk_decode_webp(const guint8 *data, size_t size, GError **error)
{
    /* The demuxer finds the first frame of an animation too. */
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){data, size});
    WebPIterator frame = {0};
    GdkPixbuf *pixbuf = NULL;
    if (demuxer && WebPDemuxGetFrame(demuxer, 1, &frame))
        pixbuf = new_pixbuf(frame.width, frame.height, true, error);
    if (pixbuf && !WebPDecodeRGBAInto(
                      frame.fragment.bytes, frame.fragment.size, gdk_pixbuf_get_pixels(pixbuf),
                      gdk_pixbuf_get_byte_length(pixbuf), gdk_pixbuf_get_rowstride(pixbuf)))
        g_clear_object(&pixbuf);
    WebPDemuxReleaseIterator(&frame);
    WebPDemuxDelete(demuxer);
    return pixbuf ? pixbuf : stk_photo_fail_as_damaged(error);
}

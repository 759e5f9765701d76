#include "pipelines/photo/decoders.h"

#include <libheif/heif.h>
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

static void release_heif_image(guchar *pixels G_GNUC_UNUSED, gpointer image)
{
    heif_image_release(image);
}

/* libheif applies the file's own rotation and mirroring, which its EXIF tag only repeats. */
static GdkPixbuf *decode_heif_image(const struct heif_image_handle *handle, GError **error)
{
    if (!stk_media_check_size(heif_image_handle_get_width(handle),
                              heif_image_handle_get_height(handle), STK_MAX_PHOTO_MEGAPIXELS,
                              error))
        return NULL;
    bool alpha = heif_image_handle_has_alpha_channel(handle);
    struct heif_decoding_options *options = heif_decoding_options_alloc();
    options->convert_hdr_to_8bit = true;
    struct heif_image *image = NULL;
    struct heif_error result = heif_decode_image(
        handle, &image, heif_colorspace_RGB,
        alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, options);
    heif_decoding_options_free(options);
    /* To libheif 1.19, a missing decoder is a plug-in that did not load. */
    if (result.subcode == heif_suberror_Unsupported_codec ||
        result.code == heif_error_Plugin_loading_error)
        g_set_error_literal(error, STK_MEDIA_ERROR, STK_MEDIA_ERROR_MISSING_PLUGIN,
                            "libheif has no decoder for this photo; install the package "
                            "libheif-plugin-libde265 (HEIC) or libheif-plugin-dav1d (AVIF)");
    if (result.code != heif_error_Ok)
        return NULL;

    int stride = 0;
    const guint8 *pixels = heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    return gdk_pixbuf_new_from_data(
        pixels, GDK_COLORSPACE_RGB, alpha, 8, heif_image_get_width(image, heif_channel_interleaved),
        heif_image_get_height(image, heif_channel_interleaved), stride, release_heif_image, image);
}

GdkPixbuf *stk_decode_heif(const guint8 *data, size_t size, GError **error)
{
    struct heif_context *context = heif_context_alloc();
    struct heif_image_handle *handle = NULL;
    GdkPixbuf *pixbuf = NULL;
    if (!heif_context_read_from_memory_without_copy(context, data, size, NULL).code &&
        !heif_context_get_primary_image_handle(context, &handle).code) {
        pixbuf = decode_heif_image(handle, error);
        heif_image_handle_release(handle);
    }
    heif_context_free(context);
    return pixbuf ? pixbuf : stk_photo_fail_as_damaged(error);
}

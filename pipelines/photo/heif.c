/* HEIC and AVIF. libheif and its codecs are loaded only for such a photo: they would add a quarter
 * to the start-up of every command. */
#include <libheif/heif.h>

#include "pipelines/lazy_library.h"
#include "pipelines/photo/decoders.h"

#define FUNCTIONS(X)                                                                               \
    X(heif, context_alloc)                                                                         \
    X(heif, context_free)                                                                          \
    X(heif, context_get_primary_image_handle)                                                      \
    X(heif, context_read_from_memory_without_copy)                                                 \
    X(heif, decode_image)                                                                          \
    X(heif, decoding_options_alloc)                                                                \
    X(heif, decoding_options_free)                                                                 \
    X(heif, image_get_height)                                                                      \
    X(heif, image_get_plane_readonly)                                                              \
    X(heif, image_get_width)                                                                       \
    X(heif, image_handle_get_height)                                                               \
    X(heif, image_handle_get_width)                                                                \
    X(heif, image_handle_has_alpha_channel)                                                        \
    X(heif, image_handle_release)                                                                  \
    X(heif, image_release)

static struct {
    FUNCTIONS(STK_LAZY_MEMBER)
} heif;

static gpointer load_library(gpointer unused G_GNUC_UNUSED)
{
    const StkLazyFunction functions[] = {FUNCTIONS(STK_LAZY_ENTRY)};
    return stk_lazy_library_load("libheif.so.1", functions, G_N_ELEMENTS(functions));
}

static void release_heif_image(guchar *pixels G_GNUC_UNUSED, gpointer image)
{
    heif.image_release(image);
}

/* libheif applies the file's own rotation and mirroring, which its EXIF tag only repeats. */
static GdkPixbuf *decode_heif_image(const struct heif_image_handle *handle, GError **error)
{
    if (!stk_media_check_size(heif.image_handle_get_width(handle),
                              heif.image_handle_get_height(handle), STK_MAX_PHOTO_MEGAPIXELS,
                              error))
        return NULL;
    bool alpha = heif.image_handle_has_alpha_channel(handle);
    struct heif_decoding_options *options = heif.decoding_options_alloc();
    options->convert_hdr_to_8bit = true;
    struct heif_image *image = NULL;
    struct heif_error result = heif.decode_image(
        handle, &image, heif_colorspace_RGB,
        alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, options);
    heif.decoding_options_free(options);
    /* To libheif 1.19, a missing decoder is a plug-in that did not load. */
    if (result.subcode == heif_suberror_Unsupported_codec ||
        result.code == heif_error_Plugin_loading_error)
        g_set_error_literal(error, STK_MEDIA_ERROR, STK_MEDIA_ERROR_MISSING_PLUGIN,
                            "libheif has no decoder for this photo; install the package "
                            "libheif-plugin-libde265 (HEIC) or libheif-plugin-dav1d (AVIF)");
    if (result.code != heif_error_Ok)
        return NULL;

    int stride = 0;
    const guint8 *pixels = heif.image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    return gdk_pixbuf_new_from_data(
        pixels, GDK_COLORSPACE_RGB, alpha, 8, heif.image_get_width(image, heif_channel_interleaved),
        heif.image_get_height(image, heif_channel_interleaved), stride, release_heif_image, image);
}

GdkPixbuf *stk_decode_heif(const guint8 *data, size_t size, GError **error)
{
    static GOnce loaded = G_ONCE_INIT;
    if (!g_once(&loaded, load_library, NULL)) {
        g_set_error_literal(error, STK_MEDIA_ERROR, STK_MEDIA_ERROR_MISSING_PLUGIN,
                            "HEIC and AVIF photos need libheif; install the package libheif1");
        return NULL;
    }
    struct heif_context *context = heif.context_alloc();
    struct heif_image_handle *handle = NULL;
    GdkPixbuf *pixbuf = NULL;
    if (!heif.context_read_from_memory_without_copy(context, data, size, NULL).code &&
        !heif.context_get_primary_image_handle(context, &handle).code) {
        pixbuf = decode_heif_image(handle, error);
        heif.image_handle_release(handle);
    }
    heif.context_free(context);
    return pixbuf ? pixbuf : stk_photo_fail_as_damaged(error);
}

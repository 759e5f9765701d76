#include "pipelines/draw/canvas.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

#include "pipelines/media.h"
#include "pipelines/signature.h"

/* A canvas's pixel is a native 32-bit word, 0xXXRRGGBB. */
enum {
    PIXEL_SIZE = 4
};
static const int BYTE_OF_COMPONENT[3] = {
    G_BYTE_ORDER == G_LITTLE_ENDIAN ? 2 : 1,
    G_BYTE_ORDER == G_LITTLE_ENDIAN ? 1 : 2,
    G_BYTE_ORDER == G_LITTLE_ENDIAN ? 0 : 3,
};

static void copy_component(const StkComponent *from, int width, int height, guint8 *to,
                           ptrdiff_t stride, ptrdiff_t step)
{
    for (ptrdiff_t y = 0; y < height; y++)
        for (ptrdiff_t x = 0; x < width; x++)
            to[y * stride + x * step] = from->data[y * from->stride + x * from->step];
}

StkCanvas *stk_canvas_from_frame(const StkFrame *frame)
{
    StkCanvas *canvas = cairo_image_surface_create(CAIRO_FORMAT_RGB24, frame->width, frame->height);
    guint8 *pixels = cairo_image_surface_get_data(canvas);
    /* A canvas that could not be made has no pixels; stk_canvas_encode() reports it. */
    for (int c = 0; pixels && c < 3; c++)
        copy_component(&frame->components[c], frame->width, frame->height,
                       pixels + BYTE_OF_COMPONENT[c], cairo_image_surface_get_stride(canvas),
                       PIXEL_SIZE);
    cairo_surface_mark_dirty(canvas);
    return canvas;
}

StkFrame stk_canvas_frame(StkCanvas *canvas)
{
    cairo_surface_flush(canvas);
    const guint8 *pixels = cairo_image_surface_get_data(canvas);
    StkFrame frame = stk_frame_from_rgb(pixels, cairo_image_surface_get_width(canvas),
                                        cairo_image_surface_get_height(canvas),
                                        cairo_image_surface_get_stride(canvas), PIXEL_SIZE);
    for (int c = 0; c < 3; c++)
        frame.components[c].data = pixels + BYTE_OF_COMPONENT[c];
    return frame;
}

StkCanvas *stk_canvas_crop(StkCanvas *canvas, StkBox box, int height)
{
    double scale = height / fmax(box.bottom - box.top, 1);
    int width = (int)fmax(round((box.right - box.left) * scale), 1);
    StkCanvas *crop = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cr = cairo_create(crop);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, canvas, -box.left, -box.top);
    cairo_paint(cr);
    cairo_destroy(cr);
    return crop;
}

static GdkPixbuf *pixbuf_from_canvas(StkCanvas *canvas)
{
    if (cairo_surface_status(canvas) != CAIRO_STATUS_SUCCESS)
        return NULL;
    StkFrame frame = stk_canvas_frame(canvas);
    GdkPixbuf *pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, frame.width, frame.height);
    for (int c = 0; pixbuf && c < 3; c++)
        copy_component(&frame.components[c], frame.width, frame.height,
                       gdk_pixbuf_get_pixels(pixbuf) + c, gdk_pixbuf_get_rowstride(pixbuf), 3);
    return pixbuf;
}

GBytes *stk_canvas_encode(StkCanvas *canvas, StkPictureFormat format, GError **error)
{
    g_autoptr(GdkPixbuf) pixbuf = pixbuf_from_canvas(canvas);
    if (!pixbuf) {
        g_set_error_literal(error, STK_MEDIA_ERROR, STK_MEDIA_ERROR_TOO_LARGE,
                            "the picture is too large to draw on; scale it down");
        return NULL;
    }
    char *data = NULL;
    gsize size = 0;
    /* On photographs, PNG's harder settings take several times as long and save little. */
    bool saved =
        format == STK_PICTURE_PNG
            ? gdk_pixbuf_save_to_buffer(pixbuf, &data, &size, "png", error, "compression", "2",
                                        "tEXt::Software", STK_SIGNATURE, NULL)
            : gdk_pixbuf_save_to_buffer(pixbuf, &data, &size, "jpeg", error, "quality", "85", NULL);
    if (!saved)
        return NULL;
    g_autoptr(GBytes) file = g_bytes_new_take(data, size);
    return format == STK_PICTURE_PNG ? g_steal_pointer(&file) : stk_sign_jpeg(file);
}

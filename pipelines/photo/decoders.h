/* The decoders behind photo.h. Each gives 8-bit RGB or RGBA, or NULL and an STK_MEDIA_ERROR. */
#ifndef STACKO_PIPELINES_PHOTO_DECODERS_H
#define STACKO_PIPELINES_PHOTO_DECODERS_H

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "pipelines/media.h"

/* `type` is gdk-pixbuf's name for the format. */
GdkPixbuf *stk_decode_with_pixbuf(const guint8 *data, size_t size, const char *type,
                                  GError **error);
GdkPixbuf *stk_decode_webp(const guint8 *data, size_t size, GError **error);
GdkPixbuf *stk_decode_heif(const guint8 *data, size_t size, GError **error);

/* The power of two by which a photo of this size is shrunk. */
int stk_photo_reduction(int width, int height);

void stk_photo_set_memory_error(GError **error);

/* Returns NULL. Keeps a more exact error that is already set. */
GdkPixbuf *stk_photo_fail_as_damaged(GError **error);

#endif

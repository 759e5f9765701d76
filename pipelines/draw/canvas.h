/* Pictures to draw on and to save. A canvas is a cairo image surface in CAIRO_FORMAT_RGB24. */
#ifndef STACKO_PIPELINES_DRAW_CANVAS_H
#define STACKO_PIPELINES_DRAW_CANVAS_H

#include <cairo.h>
#include <glib.h>

#include "vision/frame.h"
#include "vision/geometry.h"

typedef cairo_surface_t StkCanvas;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkCanvas, cairo_surface_destroy)

typedef enum {
    STK_PICTURE_PNG,
    STK_PICTURE_JPEG,
} StkPictureFormat;

/* A copy of `frame`, whose matrix is STK_MATRIX_RGB. */
StkCanvas *stk_canvas_from_frame(const StkFrame *frame);

/* A view of the canvas for vision. */
StkFrame stk_canvas_frame(StkCanvas *canvas);

/* The part `box` of `canvas`, scaled to `height` pixels. What lies outside the canvas is black. */
StkCanvas *stk_canvas_crop(StkCanvas *canvas, StkBox box, int height);

/* The content of a picture file, or NULL and an error. */
GBytes *stk_canvas_encode(StkCanvas *canvas, StkPictureFormat format, GError **error);

#endif

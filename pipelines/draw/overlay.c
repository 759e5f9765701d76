#include "pipelines/draw/overlay.h"

#include <math.h>

/* Captions take this share of the picture's shorter side, which reads well on a phone. */
static const double CAPTION_SIZE = 0.042;
/* The distance from one label to the next in a row, in type sizes: room for "+2?". */
static const double LABEL_PITCH = 3.2;

const char *stk_face_sign(StkFace face)
{
    static const char *const signs[STK_FACE_COUNT] = {"1", "2", "3", "4", "⊘", "⇄", "+2", "W"};
    return face == STK_FACE_UNKNOWN ? "" : signs[face];
}

static StkPoint middle(StkPoint a, StkPoint b)
{
    return (StkPoint){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static double end_height(const StkQuad *end)
{
    return hypotf(end->corners[3].x - end->corners[0].x, end->corners[3].y - end->corners[0].y);
}

static void draw_ends(cairo_t *cr, const StkReading *reading, int layer)
{
    for (int s = 0; s < STK_SLOTS; s++) {
        const StkSlot *slot = &reading->tower.slots[layer][s];
        const StkQuad *end = &reading->ends[layer][s];
        bool doubtful = slot->filled && !slot->guess.sure;
        stk_pen_outline(cr, end, doubtful ? STK_INK_DOUBT : STK_INK_WHITE,
                        fmax(end_height(end) / 24, 1), !slot->filled);
    }
}

/* The labels of a layer stand in a row, in the picture's order, on the side that shows its ends. */
static void draw_labels(cairo_t *cr, const StkReading *reading, int layer, double canvas_width)
{
    const StkQuad *ends = reading->ends[layer];
    bool reversed = ends[0].corners[0].x > ends[STK_SLOTS - 1].corners[0].x;
    const StkPoint *left = ends[reversed ? STK_SLOTS - 1 : 0].corners;
    const StkPoint *right = ends[reversed ? 0 : STK_SLOTS - 1].corners;
    const StkQuad *neighbour = &reading->ends[layer > 0 ? layer - 1 : 1][1];
    bool on_left = ends[1].corners[0].x < neighbour->corners[0].x;
    StkPoint edge = on_left ? middle(left[0], left[3]) : middle(right[1], right[2]);

    double size = fmax(0.62 * end_height(&ends[1]), 9);
    double pitch = LABEL_PITCH * size;
    double row = STK_SLOTS * pitch;
    double start = on_left ? edge.x - size - row : edge.x + size;
    start = fmax(fmin(start, canvas_width - row), 0);
    for (int i = 0; i < STK_SLOTS; i++) {
        const StkSlot *slot = &reading->tower.slots[layer][reversed ? STK_SLOTS - 1 - i : i];
        g_autofree char *text = slot->filled ? g_strconcat(stk_face_sign(slot->guess.block.face),
                                                           slot->guess.sure ? "" : "?", NULL)
                                             : g_strdup("–");
        StkInk ink = slot->filled ? stk_ink_of(slot->guess.block.colour) : STK_INK_DARK;
        stk_pen_label(cr, &(StkLabel){.text = text,
                                      .background = ink,
                                      .size = size,
                                      .min_width = 0.94 * pitch,
                                      .at = {(float)(start + (i + 0.5) * pitch), edge.y},
                                      .anchor = {0.5F, 0.5F}});
    }
}

void stk_draw_reading(StkCanvas *canvas, const StkReading *reading)
{
    cairo_t *cr = cairo_create(canvas);
    for (int layer = 0; layer < reading->tower.layers; layer++)
        draw_ends(cr, reading, layer);
    for (int layer = 0; layer < reading->tower.layers; layer++)
        draw_labels(cr, reading, layer, cairo_image_surface_get_width(canvas));
    cairo_destroy(cr);
}

static void draw_marks(cairo_t *cr, const StkOverlay *overlay, double line_width)
{
    cairo_save(cr);
    cairo_scale(cr, overlay->scale, overlay->scale);
    line_width /= overlay->scale;
    if (overlay->outline)
        stk_pen_outline(cr, overlay->outline, STK_INK_WHITE, line_width, false);
    if (overlay->block) {
        stk_pen_outline(cr, overlay->block, overlay->call_ink, 3 * line_width, false);
        stk_pen_outline(cr, overlay->block, STK_INK_WHITE, 0.6 * line_width, false);
    }
    cairo_restore(cr);
}

void stk_draw_overlay(StkCanvas *canvas, const StkOverlay *overlay)
{
    float width = (float)cairo_image_surface_get_width(canvas);
    float height = (float)cairo_image_surface_get_height(canvas);
    float size = (float)(CAPTION_SIZE * fminf(width, height));
    cairo_t *cr = cairo_create(canvas);
    draw_marks(cr, overlay, fmax(size / 18, 1));

    /* A wide picture has room beside the tower, and a tall one above and below it. */
    StkLabel label = {.size = size, .max_width = width > height ? 0.36 * width : width - 2 * size};
    if (overlay->turn) {
        label.text = overlay->turn;
        label.background = STK_INK_DARK;
        label.at = (StkPoint){size, size};
        stk_pen_label(cr, &label);
    }
    if (overlay->call) {
        label.text = overlay->call;
        label.background = overlay->call_ink;
        label.at = (StkPoint){size, height - size};
        label.anchor.y = 1;
        stk_pen_label(cr, &label);
    }
    cairo_destroy(cr);
}

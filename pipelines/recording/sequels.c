#include "pipelines/recording/sequels.h"

/* Seconds. A shorter stretch at a file's end may lie after its last frame began. */
static const double LEAST_PIECE = 0.25;

static void clear_sequel(gpointer sequel)
{
    g_free(((StkSequel *)sequel)->path);
}

GArray *stk_sequels_new(void)
{
    GArray *sequels = g_array_new(FALSE, FALSE, sizeof(StkSequel));
    g_array_set_clear_func(sequels, clear_sequel);
    return sequels;
}

void stk_sequels_add(GArray *sequels, const char *path, double start)
{
    g_array_append_vals(sequels, &(StkSequel){g_strdup(path), start}, 1);
}

guint stk_piece_count(const GArray *sequels)
{
    return 1 + (sequels ? sequels->len : 0);
}

static double start_of(const GArray *sequels, guint index)
{
    if (index >= stk_piece_count(sequels))
        return INFINITY;
    return index > 0 ? g_array_index(sequels, StkSequel, index - 1).start : 0;
}

bool stk_piece_at(const char *first, const GArray *sequels, guint index, StkSpan span,
                  StkPiece *piece)
{
    const char *path = index > 0 ? g_array_index(sequels, StkSequel, index - 1).path : first;
    double start = start_of(sequels, index);
    *piece = (StkPiece){path, start, {fmax(span.from - start, 0), span.to - start}};
    return start < span.to && span.from < start_of(sequels, index + 1) - LEAST_PIECE;
}

#include "vision/from_above.h"

#include "vision/locking.h"
#include "vision/trace.h"

/* Fallen blocks may reach to the stage's edge as an arm does, but a sleeve and the block in its
 * hand show no more of the blocks' colours than this. */
enum {
    ARM_COLOURS = 2
};

/* In seconds. */
static const double REFIT_AFTER = 0.15;
static const double FALL_AFTER = 0.8;
static const double GIVE_UP_AFTER = 2.5;

static const float LEAST_LITTER = 4; /* square block widths: more than one block lies about */
static const float TOP_SCORE = 0.4F;

/* The top comes nearer the camera with each layer, so its square grows and shifts. */
static void refit_top(StkTable *table)
{
    StkPatch top = table->overhead.top;
    StkMarks *marks = &table->search->marks;
    float size = stk_patch_size(top);
    StkBox box = stk_box_around(top.centre, 1.3F * size);
    stk_finder_mark(table->search->finder, &table->view, box, STK_FINDER_TOP_SIZE / size,
                    (StkRgb){1, 1, 1}, marks);
    stk_trace_marks(&table->options.trace, "top", &table->view, box, marks);
    if (marks->top_score > TOP_SCORE && stk_patch_reach(top, marks->top.centre) < 0.6F &&
        fabsf(logf(stk_patch_size(marks->top) / size)) < 0.2F) {
        stk_overhead_follow(&table->overhead, marks->top);
        stk_outline_top(table);
    }
}

static void explain_strange_top(StkTable *table, const StkGrid *grid)
{
    double calm_for = stk_bustle_calm_for(&table->bustle);
    double strange_for = table->time - table->bustle.shaky_since;
    bool familiar = stk_stage_is_familiar(&table->stage);
    bool bare = stk_bustle_bare_for(&table->bustle) >= FALL_AFTER;
    bool littered = bare && table->activity.litter >= LEAST_LITTER;
    if (familiar && table->seen_whole && calm_for >= FALL_AFTER &&
        (littered || stk_table_strewn_colours(table) > ARM_COLOURS)) {
        stk_table_fall(table);
    } else if (strange_for < GIVE_UP_AFTER || (familiar && !bare)) {
        return;
    } else if (familiar && stk_grid_is_top(grid)) {
        stk_overhead_begin(&table->overhead, grid, table->overhead.top, table->time);
        stk_tell_that(table->teller, STK_SAW_UNEXPLAINED, table->time);
    } else if (table->time >= table->next_search && !stk_seek(table)) {
        stk_table_set_view_lost(table, true);
    }
}

void stk_follow_from_above(StkTable *table, float elapsed)
{
    StkOverhead *overhead = &table->overhead;
    stk_table_observe(table, elapsed);
    bool clear = !table->activity.top_reached && !table->activity.stirring;
    if (clear && !table->rechecked && stk_bustle_calm_for(&table->bustle) >= REFIT_AFTER) {
        table->rechecked = true;
        refit_top(table);
    }
    StkGrid grid = stk_overhead_grid(&table->view, overhead->top, table->stage.gains);
    StkQuad where = stk_patch_quad(stk_patch_within(table->view.pose, overhead->top));
    if (overhead->explained)
        stk_table_set_view_lost(table, false);
    /* Blocks that lie about mean a fall, however much the stump looks like a move. */
    clear &= table->activity.litter < LEAST_LITTER;
    stk_overhead_update(overhead, &grid, &table->ledger.log, where, table->time, clear);
    table->shaky = !overhead->explained;
    stk_table_note_activity(table);
    if (table->shaky)
        explain_strange_top(table, &grid);
}

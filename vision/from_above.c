#include "vision/from_above.h"

#include "vision/detect/trace.h"
#include "vision/image/statistics.h"
#include "vision/locking.h"

/* Fallen blocks may reach to the stage's edge as an arm does, but a sleeve and the block in its
 * hand show no more of the blocks' colours than this. */
enum {
    ARM_COLOURS = 2
};

/* In seconds. */
static const double REFIT_AFTER = 0.15;
static const double FALL_AFTER = 0.8;
static const double GIVE_UP_AFTER = 2.5;
static const double VISIT_OVER = 0.4; /* of calm; a move that shows is reported before then */
static const double CARRIED_FOR = 0.3;
static const double WITHDRAWAL = 0.5; /* from laying a block to the hand being clear */

/* In block widths and their squares: more than a tried block shows, and less than a sleeve. */
static const float BLOCK_REACH = 3.5F;
static const float LEAST_CARRIED = 0.9F;
static const float MOST_CARRIED = 4;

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
        stk_emit_kind(table->emitter, STK_SAW_UNEXPLAINED, table->time);
    } else if (table->time >= table->next_search && !stk_seek(table)) {
        stk_table_set_view_lost(table, true);
    }
}

/* A block laid on three of its own colour changes nothing on top, so it is known only by having
 * been seen on its way there. */
static void follow_visit(StkTable *table, StkQuad where, float elapsed)
{
    StkVisit *visit = &table->visit;
    StkMoveLog *log = &table->inference.log;
    if (table->activity.touched) {
        float areas[STK_COLOUR_COUNT] = {0};
        stk_table_plastic_areas(table, BLOCK_REACH, areas);
        for (int colour = 0; colour < STK_COLOUR_COUNT; colour++)
            if (areas[colour] > LEAST_CARRIED && areas[colour] < MOST_CARRIED)
                visit->carried[colour] += elapsed;
    }
    if (table->activity.top_reached || stk_bustle_calm_for(&table->bustle) < VISIT_OVER)
        return;
    int colour = stk_index_of_highest(visit->carried, STK_COLOUR_COUNT);
    if (visit->carried[colour] > CARRIED_FOR && visit->first_id == log->next_id && !table->shaky &&
        table->activity.litter < LEAST_LITTER)
        stk_overhead_presume_laid(&table->overhead, log, (StkColour)colour, where,
                                  table->bustle.touch.last - WITHDRAWAL);
    *visit = (StkVisit){.first_id = log->next_id};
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
    stk_overhead_update(overhead, &grid, &table->inference.log, where, table->time, clear);
    table->shaky = !overhead->explained;
    stk_table_note_activity(table);
    follow_visit(table, where, elapsed);
    if (table->shaky)
        explain_strange_top(table, &grid);
}

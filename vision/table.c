#include "vision/table.h"

#include "vision/detect/trace.h"

enum {
    THOROUGH_EVERY = 4
}; /* searches; the dearest step rarely finds what the others don't */

/* Seconds between searches: soon after a loss, then ever more seldom, to spare a small machine. */
static const double FIRST_PAUSE = 0.25;
static const double LONGEST_PAUSE = 1.5;

static const float LEAST_STAGE_WIDTH = 19; /* block widths: room for a forearm on either side */
static const float LEAST_PATCH = 0.5F; /* square block widths; one on the table may look small */
static const float VIVID = 0.4F;       /* weakest channel over brightest; skin has more */

void stk_table_tell_once(StkTable *table, StkObservationKind kind)
{
    if (!table->told[kind])
        stk_emit_kind(table->emitter, kind, table->time);
    table->told[kind] = true;
}

StkReadStatus stk_table_search(StkTable *table)
{
    bool thorough = table->failed_searches % THOROUGH_EVERY == 1;
    table->status = stk_search_frame(table->search, table->view.frame, &table->options, thorough);
    table->failed_searches++;
    table->next_search = table->time + fmin(FIRST_PAUSE * table->failed_searches, LONGEST_PAUSE);
    return table->status;
}

void stk_table_stage(StkTable *table, StkPoint centre, float height)
{
    float cell =
        stk_max(height / STK_STAGE_HEIGHT, LEAST_STAGE_WIDTH * table->width / STK_STAGE_WIDTH);
    stk_stage_begin(&table->stage, &table->view, centre, cell);
    table->staged_at = table->time;
    table->activity = (StkActivity){0};
    table->seen_whole = false;
}

static void trace_stage(const StkTable *table)
{
    StkRgb pixels[STK_STAGE_CELLS];
    for (int i = 0; i < STK_STAGE_CELLS; i++) {
        StkRgb tint = table->arms.foreign[i] ? (StkRgb){1, 0, 1} : (StkRgb){0, 0, 0};
        pixels[i] = stk_rgb_mix(table->stage.now[i], tint, table->arms.distances[i] > 0 ? 0.5F : 0);
    }
    stk_trace_pixels(&table->options.trace, "arms", pixels, STK_STAGE_WIDTH, STK_STAGE_HEIGHT);
}

void stk_table_observe(StkTable *table, float elapsed)
{
    const StkTrace *trace = &table->options.trace;
    double start = stk_trace_start(trace);
    stk_stage_update(&table->stage, &table->view, elapsed, table->shaky);
    table->activity = stk_arms_measure(&table->arms, &table->stage);
    stk_trace_stop(trace, "stage", start);
}

void stk_table_note_activity(StkTable *table)
{
    const StkLoggedMove *last = stk_move_log_last(&table->inference.log);
    table->bustle.laid = last ? last->time : -INFINITY;
    table->seen_whole |= !table->shaky;
    table->rechecked &= !table->activity.stirring;
    /* When the light changes, much of the stage looks foreign for a while. */
    if (table->activity.hands > 1 && !stk_stage_is_familiar(&table->stage))
        table->activity.hands = 1;
    if (stk_bustle_update(&table->bustle, &table->activity, table->time, table->shaky)) {
        stk_move_log_two_hands(&table->inference.log, table->bustle.two_hands.began);
        trace_stage(table);
    }
}

void stk_table_plastic_areas(const StkTable *table, float reach, float areas[STK_COLOUR_COUNT])
{
    const StkStage *stage = &table->stage;
    for (int i = 0; i < STK_STAGE_CELLS; i++) {
        StkRgb cell = stk_rgb_ratio(stage->now[i], stage->gains);
        if (!table->arms.foreign[i] || table->arms.distances[i] > reach ||
            stk_weakest(cell) > VIVID * stk_brightest(cell))
            continue;
        float margin;
        StkColour colour = stk_plastic_colour(cell, &margin);
        if (margin > 0.5F)
            areas[colour] += 1 / stk_square(table->arms.cells_per_width);
    }
}

int stk_table_strewn_colours(const StkTable *table)
{
    float areas[STK_COLOUR_COUNT] = {0};
    stk_table_plastic_areas(table, INFINITY, areas);
    int colours = 0;
    for (int colour = 0; colour < STK_COLOUR_COUNT; colour++)
        colours += areas[colour] >= LEAST_PATCH;
    return colours;
}

void stk_table_set_view_lost(StkTable *table, bool lost)
{
    if (lost == table->view_lost)
        return;
    table->view_lost = lost;
    table->watch.sights.resumed = table->time;
    stk_emit_kind(table->emitter, lost ? STK_SAW_VIEW_LOST : STK_SAW_VIEW_BACK, table->time);
}

void stk_table_fall(StkTable *table)
{
    trace_stage(table);
    stk_table_set_view_lost(table, false);
    stk_emit(table->emitter, &(StkObservation){.kind = STK_SAW_FALL,
                                               .time = table->bustle.burst_time,
                                               .cause = table->bustle.cause});
    table->phase = STK_GAME_OVER;
    table->lock = STK_LOCK_NONE;
    table->status = STK_READ_NO_TOWER;
    table->next_search = table->time + 2 * LONGEST_PAUSE;
}

#include "vision/from_corner.h"

#include "vision/detect/trace.h"
#include "vision/locking.h"

enum {
    MANY_MISSING = 4,
    LEAST_DEBRIS = 3,        /* block ends that lie about */
    LEAST_BUILT_BLOCKS = 36, /* a lower tower that comes down before any move was being built */
};

/* In seconds. */
static const double BARE_WHEN_MANY = 0.7;
static const double BARE_WHEN_FEW = 3; /* two blocks are easily misread for a moment */
static const double DEBRIS_AFTER = 2;
static const double SEARCH_AFTER = 0.3;
static const double LOST_AFTER = 2.5;
static const double RECHECK_AFTER = 0.5;

static const float TOPPLING = 0.1F;      /* of the tower in motion */
static const float LEAST_NOVELTY = 0.2F; /* of the top; blur or glare alone changes less */

static bool is_mostly_lost(StkShortfall shortfall)
{
    return shortfall.missing + shortfall.strangers > shortfall.in_view;
}

static void watch_slots(StkTable *table)
{
    StkSights *sights = &table->watch.sights;
    const StkActivity *activity = &table->activity;
    sights->calm_for = activity->stirring ? 0 : table->time - table->bustle.stirred;
    sights->untouched = activity->hands == 0 && !(activity->touched && activity->stirring);
    double start = stk_trace_start(&table->options.trace);
    stk_slot_watch_update(&table->watch, table->search->reader, &table->view, table->time,
                          table->outlined_layers + 1, sights->calm_for > RECHECK_AFTER);
    stk_trace_stop(&table->options.trace, "slots", start);
}

/* A gap has no end to look for, and the new block says where the next layer will lie. */
static void adopt_changes(StkTable *table)
{
    StkSurvey *survey = &table->watch.survey;
    for (int layer = 0; layer < survey->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (!survey->slots[layer][slot].found &&
                stk_inventory_find(&table->inference.inventory, (StkPlace){layer + 1, slot + 1}) <
                    0)
                survey->slots[layer][slot].has_home = false;
    stk_survey_refit(survey);
    stk_survey_learn_colours(survey);
    stk_outline_tower(table);
    stk_trace_survey(&table->options.trace, "move", &table->view, survey);
}

static void infer_moves(StkTable *table)
{
    const StkInference *inference = &table->inference;
    int entries = inference->log.next_id + inference->inventory.count;
    bool was_puzzled = inference->puzzled;
    stk_inference_update(&table->inference, &table->watch.sights, false);
    if (inference->puzzled && !was_puzzled)
        stk_slot_watch_doubt(&table->watch);
    if (entries != inference->log.next_id + inference->inventory.count ||
        table->outlined_layers != stk_inventory_layers(&inference->inventory))
        adopt_changes(table);
}

/* Block ends of the right size that lie outside the tower, where there were none. */
static int count_debris(StkTable *table)
{
    StkMarks *marks = &table->search->marks;
    StkPatch area = table->stage.area;
    StkBox box = {area.centre.x - area.across.x, area.centre.y - area.down.y / 2,
                  area.centre.x + area.across.x, area.centre.y + area.down.y};
    float size = stk_patch_size(stk_lattice_end(&table->watch.survey.lattice, 0, 1, 0));
    stk_finder_mark(table->search->finder, &table->view, box, STK_FINDER_END_SIZE / size,
                    stk_lighting_gains(&table->watch.survey.lighting), marks);
    stk_trace_marks(&table->options.trace, "debris", &table->view, box, marks);
    int count = 0;
    for (const StkMark *mark = marks->ends; mark < marks->ends + marks->count; mark++) {
        int cell = stk_stage_cell(&table->stage, mark->end.centre);
        if (cell < 0 || !table->stage.foreign[cell] || table->arms.distances[cell] < 1)
            continue;
        StkLook look = stk_end_reader_look(table->search->reader, &table->view, mark->end,
                                           &table->watch.survey.lighting.corrections[mark->side],
                                           table->watch.survey.mirrored);
        count += look.present > 0.9F;
    }
    return count;
}

/* The top is gone, and nothing stands between it and the camera. With not even a stump to be
 * seen, there must be blocks on the table. */
static bool is_plainly_gone(const StkTable *table, StkShortfall shortfall)
{
    double needed = shortfall.missing >= MANY_MISSING ? BARE_WHEN_MANY : BARE_WHEN_FEW;
    return shortfall.missing >= 2 && table->seen_whole &&
           stk_bustle_bare_for(&table->bustle) >= needed &&
           table->activity.novelty >= LEAST_NOVELTY && stk_stage_is_familiar(&table->stage) &&
           (shortfall.in_view >= STK_SLOTS || stk_table_strewn_colours(table) >= 2);
}

static void come_down(StkTable *table)
{
    StkTower tower;
    stk_inventory_tower(&table->inference.inventory, false, &tower);
    if (stk_inference_in_play(&table->inference) || stk_tower_is_played(&tower) ||
        stk_tower_blocks(&tower) >= LEAST_BUILT_BLOCKS) {
        stk_inference_update(&table->inference, &(StkSights){.time = table->time}, true);
        stk_table_fall(table);
    } else {
        table->inference.inventory.count = 0;
        table->lock = STK_LOCK_NONE;
    }
}

/* Missing blocks mean a fall, a moved camera or a blocked view; a search rules out the second. */
static void explain_shortfall(StkTable *table, StkShortfall shortfall)
{
    double missing_for = table->time - table->bustle.shaky_since;
    bool mostly = is_mostly_lost(shortfall);
    bool gone = is_plainly_gone(table, shortfall);
    bool many = shortfall.missing + shortfall.strangers >= MANY_MISSING;
    /* In an unchanged scene it is the tower that moves, and there is no finding it until it stops.
     */
    bool toppling = table->activity.motion > TOPPLING && stk_stage_is_familiar(&table->stage);
    bool due = table->time >= table->next_search && !toppling && many &&
               missing_for >= (mostly ? SEARCH_AFTER : DEBRIS_AFTER);
    if ((!gone && !due) || stk_seek(table))
        return;
    if (table->strange_towers == 0 &&
        (gone || (missing_for >= DEBRIS_AFTER && count_debris(table) >= LEAST_DEBRIS)))
        come_down(table);
    else if (mostly && missing_for >= LOST_AFTER)
        stk_table_set_view_lost(table, true);
}

void stk_follow_from_corner(StkTable *table, float elapsed)
{
    stk_table_observe(table, elapsed);
    watch_slots(table);
    StkShortfall shortfall = stk_inference_shortfall(&table->inference, &table->watch.sights);
    bool mostly = is_mostly_lost(shortfall);
    table->shaky = mostly || (shortfall.missing >= 2 && shortfall.missing_on_top > 0);
    stk_table_note_activity(table);
    if (!mostly) {
        stk_table_set_view_lost(table, false);
        infer_moves(table);
    }
    if (table->shaky) {
        explain_shortfall(table, shortfall);
        return;
    }
    table->failed_searches = table->strange_towers = 0;
    if (!stk_inference_in_play(&table->inference) && !table->rechecked &&
        !table->inference.waiting && table->watch.sights.calm_for >= RECHECK_AFTER &&
        table->watch.sights.untouched) {
        table->rechecked = true;
        stk_seek(table);
    }
}

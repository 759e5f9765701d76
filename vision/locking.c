#include "vision/locking.h"

#include "vision/moves/alignment.h"

enum {
    TOP_LAYERS = 3,       /* whose silhouette an arm must keep clear of for a fall to be believed */
    HEADROOM_LAYERS = 12, /* on the stage: six to grow by, and six for the hand above */
    STRANGE_SEARCHES = 3, /* before an unknown tower is taken for the game's */
    LEAST_REBUILT = 10,   /* layers; stumps and half-built towers don't start a game */
};

/* The tower printed on the box is smaller than this, against the real one. */
static const float LEAST_SIZE_RATIO = 0.7F;
static const float SAME_SPOT = 0.7F; /* block widths */

void stk_outline_tower(StkTable *table)
{
    const StkLattice *lattice = &table->watch.survey.lattice;
    int layers = stk_inventory_layers(&table->inference.inventory);
    float top = (float)layers - 0.5F;
    table->width = stk_lattice_width(lattice, top / 2);
    if (layers >= table->staged_layers + HEADROOM_LAYERS / 2) {
        StkPoint base = stk_camera_project(&lattice->camera, 0, 0, -0.5F);
        StkPoint peak = stk_camera_project(&lattice->camera, 0, 0, top);
        StkPoint up = stk_scale(stk_subtract(peak, base), 1 / stk_distance(peak, base));
        base = stk_subtract(base, stk_scale(up, 3 * table->width));
        peak = stk_add(peak, stk_scale(up, HEADROOM_LAYERS * 0.6F * table->width));
        stk_table_stage(table, stk_scale(stk_add(base, peak), 0.5F), stk_distance(base, peak));
        table->staged_layers = layers;
    }
    StkQuad hull[3] = {stk_lattice_section(lattice, top),
                       stk_lattice_section(lattice, stk_max(top - TOP_LAYERS, -0.5F)),
                       stk_lattice_section(lattice, -0.5F)};
    stk_arms_outline(&table->arms, &table->stage, hull, table->width);
    table->outlined_layers = layers;
}

void stk_outline_top(StkTable *table)
{
    StkQuad top = stk_patch_quad(table->overhead.top);
    table->width = stk_patch_size(table->overhead.top) / STK_SLOTS;
    stk_arms_outline(&table->arms, &table->stage, (StkQuad[]){top, top, top}, table->width);
}

static void begin_lock(StkTable *table, StkLock lock)
{
    if (table->phase != STK_GAME_ON || table->lock == STK_LOCK_NONE)
        table->bustle = stk_bustle_begin(table->time);
    table->view = stk_view_of(table->view.frame);
    table->phase = STK_GAME_ON;
    table->lock = lock;
    table->failed_searches = table->strange_towers = 0;
    table->rechecked = true;
    table->reconfigured = false;
}

/* Follows the search's tower from here on. Unless it is the known one, it is reported as `news`. */
static void lock_on_tower(StkTable *table, bool known, StkObservationKind news)
{
    int next_id = table->phase == STK_GAME_ON ? table->inference.log.next_id : 1;
    begin_lock(table, STK_LOCK_CORNER);
    table->watch.survey = table->search->survey;
    table->upright = table->watch.survey.lattice;
    stk_slot_watch_begin(&table->watch, &table->view, table->time);
    stk_table_set_view_lost(table, false);
    if (known)
        stk_slot_watch_doubt(&table->watch); /* so that the new view adds its evidence */
    else
        stk_inference_begin_from_sights(&table->inference, table->emitter, &table->watch.sights,
                                        news, next_id);
    table->staged_layers = -HEADROOM_LAYERS;
    stk_outline_tower(table);
    table->rechecked = news != STK_SAW_TOWER || known; /* a first sight gets a second */
    if (table->watch.survey.mirrored)
        stk_table_tell_once(table, STK_SAW_MIRRORED);
    if (table->watch.survey.unfamiliar_print)
        stk_table_tell_once(table, STK_SAW_UNFAMILIAR_PRINT);
}

static float size_ratio(const StkTable *table)
{
    const StkSurvey *found = &table->search->survey;
    return stk_lattice_width(&found->lattice, (float)found->layers / 2) / stk_max(table->width, 1);
}

/* Whether the found tower, once aligned, stands where the lock has it. */
static bool is_in_place(const StkTable *table)
{
    const StkSurvey *found = &table->search->survey;
    float drift = 0;
    int count = 0;
    for (int layer = 0; layer < found->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            if (!found->slots[layer][slot].found)
                continue;
            StkPoint expected = stk_survey_end(&table->watch.survey, layer, slot).centre;
            drift += stk_distance(stk_view_to_frame(&table->view, expected),
                                  found->slots[layer][slot].home.centre);
            count++;
        }
    }
    return table->lock == STK_LOCK_CORNER && drift < SAME_SPOT * table->width * (float)count;
}

static bool has_sure_base(const StkInventory *inventory)
{
    for (int i = 0; i < inventory->count; i++)
        if (inventory->blocks[i].place.layer == 1 && inventory->blocks[i].guess.confidence > 0.9F)
            return true;
    return false;
}

static bool take_known_tower(StkTable *table, const StkTower *found, const StkAlignment *alignment)
{
    /* Until the first move the opening tower can still be replaced: if a hand had hidden its base,
     * if that base was none, or if a new profile reads it better. */
    bool goes_lower =
        alignment->offset < 0 && stk_tower_blocks(found) > table->inference.inventory.count + 1;
    bool false_base =
        alignment->offset == 1 && !has_sure_base(&table->inference.inventory) && !table->shaky;
    if ((goes_lower || false_base || table->reconfigured) &&
        !stk_inference_in_play(&table->inference)) {
        lock_on_tower(table, false, STK_SAW_TOWER_REVISED);
        return true;
    }
    stk_alignment_apply(alignment, &table->search->survey);
    /* A new lock forgets the backdrop, which a fall is told by: only take one that sees more. */
    int in_view = stk_inference_shortfall(&table->inference, &table->watch.sights).in_view;
    bool sees_more = alignment->agreeing > in_view + STK_SLOTS &&
                     table->search->survey.layers >= table->outlined_layers;
    bool is_stump = table->lock == STK_LOCK_CORNER && stk_stage_is_familiar(&table->stage) &&
                    table->search->survey.layers < table->outlined_layers;
    if (is_stump || (is_in_place(table) && !sees_more))
        return false;
    lock_on_tower(table, true, STK_SAW_TOWER);
    return true;
}

static bool take_strange_tower(StkTable *table, const StkTower *found)
{
    bool in_play = stk_inference_in_play(&table->inference);
    bool plausible = size_ratio(table) > LEAST_SIZE_RATIO &&
                     10 * stk_tower_blocks(found) >= 7 * table->inference.inventory.count;
    table->strange_towers = plausible ? table->strange_towers + 1 : 0;
    if (table->strange_towers < (in_play ? STRANGE_SEARCHES : 1))
        return false;
    lock_on_tower(table, false, in_play ? STK_SAW_UNEXPLAINED : STK_SAW_TOWER_REVISED);
    return true;
}

static bool take_tower(StkTable *table)
{
    StkTower found;
    stk_survey_blocks(&table->search->survey, &found);
    StkAlignment alignment = stk_align(&table->search->survey, &table->inference.inventory);
    if (table->phase == STK_GAME_ON)
        return alignment.same_tower ? take_known_tower(table, &found, &alignment)
                                    : take_strange_tower(table, &found);
    if (table->phase == STK_GAME_OVER) {
        int blocks = stk_tower_blocks(&found);
        bool rebuilt = found.layers >= LEAST_REBUILT && blocks >= (found.layers - 1) * STK_SLOTS &&
                       (!alignment.same_tower || blocks >= table->inference.inventory.count - 2);
        if (!rebuilt || size_ratio(table) < LEAST_SIZE_RATIO)
            return false;
    }
    lock_on_tower(table, false, STK_SAW_TOWER);
    return true;
}

static bool take_top(StkTable *table)
{
    StkPatch top = table->search->top;
    StkView view = stk_view_of(table->view.frame);
    StkGrid grid = stk_overhead_grid(&view, top, (StkRgb){1, 1, 1});
    float size = stk_patch_size(top);
    bool new_game = table->phase != STK_GAME_ON;
    /* A stump's top is further from the camera than the whole tower's was. */
    if (table->phase == STK_GAME_OVER && size < 0.97F * table->opening_top_size)
        return false;
    /* A game seen from a corner is not given up for something square on the table. */
    if (!new_game && table->inference.inventory.count > 0)
        return false;
    if (table->lock == STK_LOCK_ABOVE) {
        table->overhead.top = stk_patch_within(table->view.pose, table->overhead.top);
        stk_overhead_follow(&table->overhead, top);
    } else {
        stk_overhead_begin(&table->overhead, &grid, top, table->time);
    }
    begin_lock(table, STK_LOCK_ABOVE);
    stk_table_set_view_lost(table, false);
    if (new_game) {
        stk_inference_begin(&table->inference, table->emitter, &(StkTower){0}, 1);
        stk_emit_kind(table->emitter, STK_SAW_TOWER, table->time);
        table->opening_top_size = size;
    }
    stk_table_tell_once(table, STK_SAW_FROM_ABOVE);
    table->width = size / STK_SLOTS;
    stk_table_stage(table, top.centre, size);
    stk_outline_top(table);
    return true;
}

bool stk_seek(StkTable *table)
{
    switch (stk_table_search(table)) {
    case STK_READ_OK:
        return take_tower(table);
    case STK_READ_FROM_ABOVE:
        return take_top(table);
    default:
        table->strange_towers = 0;
        return false;
    }
}

#include "vision/watcher.h"

#include <stdlib.h>

#include "vision/from_above.h"
#include "vision/from_corner.h"
#include "vision/locking.h"
#include "vision/track/tripwire.h"

/* Seconds between the frames that are looked at: about 12 a second, and 5 at most while nothing
 * moves. */
static const double BUSY_INTERVAL = 0.075;
static const double LAYING_INTERVAL = 0.03; /* the call is being waited for */
static const double IDLE_INTERVAL = 0.19;
static const double IDLE_AFTER = 0.6;
static const double LONGEST_DOZE = 0.75; /* while the tripwire shows no change */
static const double GAP_SECONDS = 1;     /* between frames, in which a move could go unseen */

static const double LONGEST_REST = 5; /* from searching an unchanged scene */

enum {
    FRUITLESS_SEARCHES = 3
};

struct StkWatcher {
    StkTable table;
    StkTripwire tripwire; /* of the last frame that was looked at while idle */
    int frame_width;
    int frame_height;
};

StkWatcher *stk_watcher_new(const StkVisionOptions *options, StkObserver observer, void *user)
{
    StkWatcher *watcher = calloc(1, sizeof *watcher);
    StkSearch *search = stk_search_new();
    if (!watcher || !search) {
        free(watcher);
        stk_search_free(search);
        return NULL;
    }
    StkTable *table = &watcher->table;
    table->emitter = (StkEmitter){observer, user};
    table->search = search;
    table->status = STK_READ_NO_TOWER;
    table->time = -INFINITY;
    stk_watcher_configure(watcher, options);
    return watcher;
}

void stk_watcher_free(StkWatcher *watcher)
{
    if (watcher)
        stk_search_free(watcher->table.search);
    free(watcher);
}

static void drop_lock(StkTable *table)
{
    table->lock = STK_LOCK_NONE;
    table->next_search = -INFINITY;
    table->failed_searches = 0;
}

void stk_watcher_configure(StkWatcher *watcher, const StkVisionOptions *options)
{
    StkTable *table = &watcher->table;
    table->options = options ? *options : (StkVisionOptions){0};
    if (table->options.profile) {
        table->profile = *table->options.profile;
        table->options.profile = &table->profile;
    }
    table->reconfigured = table->lock != STK_LOCK_NONE;
    drop_lock(table);
}

void stk_watcher_resume(StkWatcher *watcher, const StkTower *tower, int next_move_id)
{
    StkTable *table = &watcher->table;
    stk_inference_begin(&table->inference, table->emitter, tower, next_move_id);
    table->phase = STK_GAME_ON;
    table->reconfigured = false;
    drop_lock(table);
}

bool stk_watcher_is_idle(const StkWatcher *watcher)
{
    const StkTable *table = &watcher->table;
    return table->lock == STK_LOCK_NONE ||
           (stk_bustle_calm_for(&table->bustle) >= IDLE_AFTER && !table->inference.waiting &&
            !table->stage.shaken && (!table->shaky || table->view_lost));
}

/* Whether a slot on top is changing while a block is out of the tower. */
static bool is_being_laid(const StkTable *table)
{
    if (table->lock != STK_LOCK_CORNER || table->view_lost)
        return false;
    return table->inference.waiting
               ? table->activity.stirring
               : table->inference.lifted.layer > 0 && stk_slot_watch_top_is_changing(&table->watch);
}

/* A scene in which a thorough search found nothing is left alone until it changes. */
static bool is_worth_a_search(StkWatcher *watcher, const StkFrame *frame, double time)
{
    const StkTable *table = &watcher->table;
    if (time < table->next_search)
        return false;
    StkView view = stk_view_of(frame);
    StkTripwire tripwire = stk_tripwire_lay(&view, stk_box_patch(stk_frame_box(frame)));
    bool searched_enough =
        table->failed_searches > FRUITLESS_SEARCHES && time < table->next_search + LONGEST_REST;
    if (searched_enough && !stk_tripwire_differs(&tripwire, &watcher->tripwire))
        return false;
    watcher->tripwire = tripwire;
    return true;
}

static bool is_worth_a_look(StkWatcher *watcher, const StkFrame *frame, double time)
{
    const StkTable *table = &watcher->table;
    double elapsed = time - table->time;
    if (!stk_watcher_is_idle(watcher))
        return elapsed >= (is_being_laid(table) ? LAYING_INTERVAL : BUSY_INTERVAL);
    if (elapsed < IDLE_INTERVAL)
        return false;
    if (table->lock == STK_LOCK_NONE)
        return is_worth_a_search(watcher, frame, time);
    StkTripwire tripwire = stk_tripwire_lay(&(StkView){frame, table->view.pose}, table->stage.area);
    if (elapsed < LONGEST_DOZE && !stk_tripwire_differs(&tripwire, &watcher->tripwire))
        return false;
    watcher->tripwire = tripwire;
    return true;
}

void stk_watcher_feed(StkWatcher *watcher, const StkFrame *frame, double time)
{
    StkTable *table = &watcher->table;
    if (!is_worth_a_look(watcher, frame, time))
        return;
    double elapsed = time - table->time;
    if (frame->width != watcher->frame_width || frame->height != watcher->frame_height) {
        table->width *= (float)frame->height / stk_max((float)watcher->frame_height, 1);
        watcher->frame_width = frame->width;
        watcher->frame_height = frame->height;
        drop_lock(table);
    }
    if (elapsed > GAP_SECONDS)
        table->watch.sights.resumed = time;
    table->time = time;
    table->view.frame = frame;

    float step = (float)fmin(elapsed, GAP_SECONDS);
    if (table->lock == STK_LOCK_CORNER)
        stk_follow_from_corner(table, step);
    else if (table->lock == STK_LOCK_ABOVE)
        stk_follow_from_above(table, step);
    else if (time >= table->next_search && !stk_seek(table) && table->phase == STK_GAME_ON)
        stk_table_set_view_lost(table, true);
    table->view.frame = NULL;
}

void stk_watcher_finish(StkWatcher *watcher)
{
    StkTable *table = &watcher->table;
    if (table->lock == STK_LOCK_CORNER && !table->shaky)
        stk_inference_update(&table->inference, &table->watch.sights, true);
}

/* How far the top has moved sideways since the lock began, which the fitted camera takes in. */
static float lean_gained(const StkTable *table, int layers)
{
    const StkCamera *cameras[2] = {&table->watch.survey.lattice.camera, &table->upright.camera};
    float rise[2];
    for (int i = 0; i < 2; i++)
        rise[i] = stk_camera_project(cameras[i], 0, 0, (float)layers).x -
                  stk_camera_project(cameras[i], 0, 0, 0).x;
    return (rise[0] - rise[1]) / table->width;
}

StkReadStatus stk_watcher_reading(const StkWatcher *watcher, StkReading *reading)
{
    const StkTable *table = &watcher->table;
    if (table->lock == STK_LOCK_NONE || table->view_lost)
        return table->status == STK_READ_OK || table->status == STK_READ_FROM_ABOVE
                   ? STK_READ_NO_TOWER
                   : table->status;
    if (table->lock == STK_LOCK_ABOVE)
        return STK_READ_FROM_ABOVE;
    *reading = (StkReading){0};
    stk_inventory_tower(&table->inference.inventory, false, &reading->tower);
    stk_survey_describe(&table->watch.survey, &table->view, reading);
    reading->lean += lean_gained(table, reading->tower.layers);
    return STK_READ_OK;
}

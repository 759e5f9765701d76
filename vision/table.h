/* All that the watcher knows of one table. The files that follow a game share it. */
#ifndef STACKO_VISION_TABLE_H
#define STACKO_VISION_TABLE_H

#include "vision/detect/search.h"
#include "vision/moves/bustle.h"
#include "vision/moves/inference.h"
#include "vision/moves/overhead.h"
#include "vision/track/slot_watch.h"

typedef enum {
    STK_GAME_AWAITED, /* no tower has been seen yet */
    STK_GAME_ON,
    STK_GAME_OVER,
} StkGamePhase;

typedef enum {
    STK_LOCK_NONE,
    STK_LOCK_CORNER,
    STK_LOCK_ABOVE,
} StkLock;

/* One coming and going of a hand, seen from above. */
typedef struct {
    float
        carried[STK_COLOUR_COUNT]; /* seconds for which a block of each colour was beside the top */
    int first_id;                  /* that its move would get */
} StkVisit;

typedef struct {
    StkEmitter emitter;
    StkVisionOptions options;
    StkProfile profile; /* `options.profile` points here, or is NULL */
    bool told[STK_SAW_KIND_COUNT];

    StkGamePhase phase;
    StkLock lock;
    bool view_lost;
    double time;
    StkView view;

    StkSearch *search;
    StkReadStatus status; /* of the last search */
    double next_search;
    int failed_searches;
    int strange_towers; /* searches in a row that found a tower, but not the known one */
    float width;        /* of a block, in pixels, when the tower was last in view */

    StkStage stage;
    StkArms arms;
    StkActivity activity;
    StkBustle bustle;
    double staged_at;
    int outlined_layers;
    int staged_layers;
    bool shaky;        /* blocks are missing from the top */
    bool seen_whole;   /* since the stage began, so that its backdrop can be trusted */
    bool reconfigured; /* since the lock was taken */
    bool rechecked;    /* the tower has been found afresh since the last activity */

    StkSlotWatch watch;
    StkInference inference;
    StkLattice upright; /* the lattice when the lock began, against which the lean is measured */
    StkOverhead overhead;
    float opening_top_size;
    StkVisit visit;
} StkTable;

/* Reports a notice, unless it has been reported before. */
void stk_table_tell_once(StkTable *table, StkObservationKind kind);

/* Searches the frame, and sets the time of the next search by how it went. */
StkReadStatus stk_table_search(StkTable *table);

/* Begins a new stage around `centre`, at least `height` pixels high. */
void stk_table_stage(StkTable *table, StkPoint centre, float height);

/* Brings the stage, the activity and the bustle up to this frame; see stk_table_note_activity(). */
void stk_table_observe(StkTable *table, float elapsed);

/* To be called once `shaky` is set for this frame. */
void stk_table_note_activity(StkTable *table);

/* Adds to `areas` the square block widths that have newly taken each of the blocks' colours, within
 * `reach` widths of the tower. */
void stk_table_plastic_areas(const StkTable *table, float reach, float areas[STK_COLOUR_COUNT]);

/* How many of the blocks' five colours have newly appeared around the tower. */
int stk_table_strewn_colours(const StkTable *table);

void stk_table_set_view_lost(StkTable *table, bool lost);

/* Reports the fall, and ends the game. */
void stk_table_fall(StkTable *table);

#endif

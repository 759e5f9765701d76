/* Two cameras on one table: what each one's watcher observes goes in, and what a single watcher
 * that saw it all would observe comes out. They need no calibration: the blocks tell how their
 * numberings relate, and the moves how their bearings do. Belongs to one thread. */
#ifndef STACKO_REFEREE_FUSION_FUSION_H
#define STACKO_REFEREE_FUSION_FUSION_H

#include <glib.h>

#include "vision/watcher.h"

typedef enum {
    /* On one clock. A sure move goes on at once; anything less waits a moment for the other. */
    STK_FUSE_LIVE,
    /* The same for files played side by side: the first move that both show sets their clocks. */
    STK_FUSE_PLAYBACK,
    /* On one clock, and nothing goes on until its game has ended. */
    STK_FUSE_RECORDED,
} StkFusionMode;

typedef struct StkFusion StkFusion;

StkFusion *stk_fusion_new(StkFusionMode mode, StkObserver observer, void *user);
void stk_fusion_free(StkFusion *fusion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkFusion, stk_fusion_free)

/* `camera` is 0 or 1. `now` is in seconds on any one clock, and never decreases. */
void stk_fusion_take(StkFusion *fusion, int camera, const StkObservation *seen, double now);

/* Passes on what has waited long enough. Live, call it several times a second. */
void stk_fusion_tick(StkFusion *fusion, double now);

/* The camera's pictures have stopped, so nothing waits for it until it reports again. */
void stk_fusion_lose(StkFusion *fusion, int camera);

/* Both cameras have ended: passes on all that still waits. */
void stk_fusion_finish(StkFusion *fusion);

/* Forgets the game, as both watchers have, and keeps what it knows of their clocks. */
void stk_fusion_start_over(StkFusion *fusion);

/* After that, when both watchers have been given the same by stk_watcher_resume(). */
void stk_fusion_resume(StkFusion *fusion, const StkTower *tower, int next_move_id);

/* Whether the cameras show different towers. One of them is then left out. */
bool stk_fusion_is_split(const StkFusion *fusion);

#endif

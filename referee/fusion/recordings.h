/* Two recordings of one game, each watched to its end: finds how far apart they began, and fuses
 * what was seen in them. */
#ifndef STACKO_REFEREE_FUSION_RECORDINGS_H
#define STACKO_REFEREE_FUSION_RECORDINGS_H

#include <glib.h>

#include "vision/watcher.h"

typedef struct {
    StkObservation seen;
    double seen_at; /* the time of the frame that confirmed it */
} StkSighting;

typedef struct {
    GArray *sightings; /* StkSighting, in their order */
    double start;      /* of what was watched, on the recording's own clock */
    double end;
    GArray *motion; /* may be NULL: as float, the share of the picture that changed in each step */
} StkWatched;

/* Seconds from one value of `motion` to the next; the first is at `start`. */
#define STK_MOTION_STEP 0.1

/* Seconds by which recordings are promised to align. Two that show the same tower may be further
 * apart. */
#define STK_MOST_APART 30.0

typedef enum {
    STK_SYNC_FOUND,
    STK_SYNC_ONE_SIDED, /* the shift is found, but only one of them has followed the game */
    STK_SYNC_OTHER_TOWER,
    STK_SYNC_OTHER_MOVES,
    STK_SYNC_TOO_LITTLE, /* was seen in one of them, to tell anything by */
} StkSync;

/* `shift` is added to the second's times to get the first's. */
StkSync stk_sync_recordings(const StkWatched *first, const StkWatched *second, double *shift);

/* The moves and falls that were seen to happen in it. */
int stk_watched_count(const StkWatched *watched);

/* Drops all but its opening tower, and that too unless `other` shows the same. */
void stk_watched_keep_opening(StkWatched *watched, const StkWatched *other);

/* Puts it on the other recording's clock, and keeps what lies from `from` to `to` there. */
void stk_watched_shift(StkWatched *watched, double shift, double from, double to);

/* Both are on one clock. */
void stk_fuse_recordings(const StkWatched *first, const StkWatched *second, StkObserver observer,
                         void *user);

#endif

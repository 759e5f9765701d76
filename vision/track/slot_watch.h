/* Keeps the sights up to date cheaply: a slot is read again only when its pixels have changed. */
#ifndef STACKO_VISION_TRACK_SLOT_WATCH_H
#define STACKO_VISION_TRACK_SLOT_WATCH_H

#include "vision/detect/survey.h"
#include "vision/track/sights.h"

enum {
    STK_SIGNATURE_WIDTH = 4,
    STK_SIGNATURE_HEIGHT = 3
};

typedef struct {
    StkRgb cells[STK_SIGNATURE_WIDTH * STK_SIGNATURE_HEIGHT];
} StkSignature;

typedef struct {
    StkSignature when_read;
    StkSignature latest;
    StkSightState read_as;
    StkSightState last_clear; /* the last state other than hidden */
    double read_at;
    bool provisional;  /* read just as it came to rest, so it is read once more */
    double changed_at; /* when it stopped matching `when_read`; infinity while it matches */
} StkWatchedSlot;

typedef struct {
    StkSurvey survey; /* its `layers` includes the empty one on top */
    StkSights sights;
    StkWatchedSlot slots[STK_MAX_LAYERS][STK_SLOTS];
    int next_in_turn;
    double last_turn;
} StkSlotWatch;

/* Starts from `watch->survey`, which is of this frame. */
void stk_slot_watch_begin(StkSlotWatch *watch, const StkView *view, double time);

/* Watches at least `layers` layers. `still` says that no pixel near the tower has changed. */
void stk_slot_watch_update(StkSlotWatch *watch, StkEndReader *reader, const StkView *view,
                           double time, int layers, bool still);

/* Whether a slot that a block could be laid in has changed, and awaits its reading. */
bool stk_slot_watch_top_is_changing(const StkSlotWatch *watch);

/* Has every slot read once more. */
void stk_slot_watch_doubt(StkSlotWatch *watch);

#endif

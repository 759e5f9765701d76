/* Sees a block laid on top by its colour and its outline, where no end of it can be read. */
#ifndef STACKO_VISION_TRACK_TOP_WATCH_H
#define STACKO_VISION_TRACK_TOP_WATCH_H

#include "vision/track/contact.h"
#include "vision/track/pose.h"
#include "vision/track/slot_states.h"

enum {
    STK_TOP_SIDE = 56,
    STK_TOP_CELLS = STK_TOP_SIDE * STK_TOP_SIDE,
};

typedef struct {
    StkRgb cells[STK_TOP_CELLS];
    int8_t colours[STK_TOP_CELLS]; /* each an StkColour */
    float margins[STK_TOP_CELLS];
} StkTopPicture;

/* A way in which a block may lie. */
typedef struct {
    int layer;
    int slot;
    bool turned; /* see StkSurveyed */
    StkColour colour;
    float lower; /* block widths by which it shows below where the lattice has it */
} StkPlacement;

typedef struct {
    StkGrid grid;
    StkTopPicture before; /* when the tower was last left alone */
    int count_before;     /* how far the top had been built then */
    StkTopPicture now;
    float lower[STK_SLOTS]; /* of the blocks in the top layer; see StkPlacement */
    StkPlacement candidate;
    double candidate_since;
    double candidate_seen;
    double candidate_moved; /* when the area that it gained last changed, */
    float candidate_gained; /* and what that came to */
    double
        carried[STK_COLOUR_COUNT]; /* seconds for which each was held at the top since `before` */
    double carried_until;
    double time;
} StkTopWatch;

/* Takes `before` from this frame. */
void stk_top_watch_capture(StkTopWatch *watch, const StkView *view, const StkSurvey *survey);

/* Marks a block that has been laid, or taken off again, in both `survey` and `states`. Returns
 * whether one was laid. */
bool stk_top_watch_update(StkTopWatch *watch, const StkView *view, const StkPose *pose,
                          const StkContact *contact, StkSurvey *survey, StkSlotStates *states);

/* Whether something that may be a block has just appeared, so that `before` must be kept. */
bool stk_top_watch_is_waiting(const StkTopWatch *watch);

#endif

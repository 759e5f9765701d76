/* Explains what is seen in the slots as moves: one slot emptied, one filled, the same block. It
 * sees no pixel and knows no rule. */
#ifndef STACKO_VISION_MOVES_INFERENCE_H
#define STACKO_VISION_MOVES_INFERENCE_H

#include "vision/moves/inventory.h"
#include "vision/moves/move_log.h"
#include "vision/track/sights.h"

typedef struct {
    StkInventory inventory;
    StkMoveLog log;
    StkPlace lifted;      /* reported as in somebody's hand; layer 0 if none is */
    bool has_opening;     /* the game was watched from its opening tower on */
    bool opening_changed; /* and not yet reported */
    double opening_told_at;
    bool waiting; /* a block has arrived that is not yet explained, */
    bool puzzled; /* because no slot is clearly its source */
} StkInference;

/* Known blocks that are not to be seen, less the new ones that may be them. */
typedef struct {
    int missing;
    int missing_on_top; /* from the top two layers */
    int in_view;
    int strangers; /* in view, but of another colour than is known */
} StkShortfall;

/* Starts from a tower that was reported before; its moves will be numbered from `next_id`. */
void stk_inference_begin(StkInference *inference, StkEmitter emitter, const StkTower *tower,
                         int next_id);

/* Starts from what is in view, and reports it as `kind`. */
void stk_inference_begin_from_sights(StkInference *inference, StkEmitter emitter,
                                     const StkSights *sights, StkObservationKind kind, int next_id);

/* With `final`, no more sights will come, and what waits is decided as well as it can be. */
void stk_inference_update(StkInference *inference, const StkSights *sights, bool final);

StkShortfall stk_inference_shortfall(const StkInference *inference, const StkSights *sights);

/* Whether any move has been made. */
bool stk_inference_in_play(const StkInference *inference);

static inline const StkSlotView *stk_sight_at(const StkSights *sights, StkPlace place)
{
    return &sights->slots[place.layer - 1][place.slot - 1];
}

#endif

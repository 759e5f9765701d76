#include "vision/moves/arrivals.h"

#include <math.h>
#include <stddef.h>

#include "vision/moves/sources.h"

/* In seconds. */
static const struct {
    double rest_in_hand;    /* a block held this still, in a slot, has been laid */
    double rest_alone;      /* two frames */
    double settled;         /* of calm: nothing more will come into view */
    double patience;        /* for a hand to uncover the source; as long as a turn */
    double second_thoughts; /* a block shifted on top within this is the same move */
    double at_once;         /* two things first seen within this were not seen in turn */
} ARRIVALS = {.rest_in_hand = 0.15,
              .rest_alone = 0.05,
              .settled = 1,
              .patience = 4,
              .second_thoughts = 4,
              .at_once = 0.4};

/* Block widths. A block that hovers over its slot looks as if it were slid by more. */
static const float SQUARELY = 0.22F;

typedef struct {
    StkInference *inference;
    const StkSlotStates *states;
    bool final;
    StkPlace place;
    const StkSlotView *seen;
} Arrival;

static bool is_settled(const Arrival *arrival)
{
    const StkSlotStates *states = arrival->states;
    return arrival->final || (states->calm_for >= ARRIVALS.settled &&
                              states->time - arrival->seen->since >= ARRIVALS.settled);
}

static bool is_at_rest(const Arrival *arrival)
{
    double rest = arrival->states->time - arrival->seen->since;
    if (!arrival->seen->seated)
        return is_settled(arrival) && arrival->states->untouched;
    if (arrival->final)
        return true;
    if (arrival->states->untouched)
        return rest >= ARRIVALS.rest_alone;
    return rest >=
           (fabsf(arrival->seen->slide) < SQUARELY ? ARRIVALS.rest_in_hand : ARRIVALS.settled);
}

static bool is_new_block(const StkInference *inference, const StkSlotStates *states, StkPlace place)
{
    return stk_holds_block(stk_slot_at(states, place)) &&
           stk_inventory_find(&inference->inventory, place) < 0;
}

static void relocate(const Arrival *arrival, StkKnownBlock *block)
{
    stk_known_block_move(block, arrival->place, &arrival->seen->evidence);
    block->usual_slide = arrival->seen->slide;
    arrival->inference->lifted = (StkPlace){0};
}

static bool may_hold_unseen_block(const Arrival *arrival, StkPlace place)
{
    return stk_inventory_find(&arrival->inference->inventory, place) < 0 &&
           (arrival->states->hides_ends ||
            stk_slot_at(arrival->states, place)->state != STK_SLOT_EMPTY);
}

/* A layer that seems unfinished may hold a block whose move was missed, unless its gaps show. */
static bool may_follow_missed_move(const Arrival *arrival)
{
    const StkInference *inference = arrival->inference;
    int below = arrival->place.layer - 1;
    if (inference->top_unwatched)
        return true;
    if (arrival->states->from_above || !stk_inference_in_play(inference) ||
        below != stk_inventory_layers(&inference->inventory))
        return false;
    for (int slot = 1; slot <= STK_SLOTS; slot++)
        if (may_hold_unseen_block(arrival, (StkPlace){below, slot}))
            return true;
    return false;
}

/* Blocks that turn up together in one layer may have been laid in any order. */
static bool is_order_known(const Arrival *arrival)
{
    const StkLoggedMove *last = stk_move_log_last(&arrival->inference->log);
    if (last && last->seen.to.layer == arrival->place.layer &&
        fabs(last->time - arrival->seen->since) < ARRIVALS.at_once)
        return false;
    for (int slot = 1; slot <= STK_SLOTS; slot++) {
        StkPlace other = {arrival->place.layer, slot};
        if (slot != arrival->place.slot &&
            is_new_block(arrival->inference, arrival->states, other) &&
            fabs(stk_slot_at(arrival->states, other)->since - arrival->seen->since) <
                ARRIVALS.at_once)
            return false;
    }
    return true;
}

static void report_move(const Arrival *arrival, StkOrigin source)
{
    StkInference *inference = arrival->inference;
    const StkLoggedMove *last = stk_move_log_last(&inference->log);
    double time = arrival->seen->since;
    bool after_gap = may_follow_missed_move(arrival) ||
                     stk_is_block_astray(inference, arrival->states, source.block);
    StkLoggedMove move = {
        .seen = {.to = arrival->place,
                 .unseen = time - arrival->states->resumed < ARRIVALS.at_once || after_gap,
                 .end = arrival->seen->end},
        .time = last ? fmax(time, last->time) : time,
        .along = arrival->seen->along,
        .source_sure = source.plain,
        .in_order = is_order_known(arrival),
        .place_sure = !after_gap && !arrival->seen->slot_unsure};
    StkKnownBlock *block = NULL;
    if (source.block >= 0) {
        block = &inference->inventory.blocks[source.block];
        move.seen.from = block->place;
        move.seen.unseen |=
            time - stk_slot_at(arrival->states, block->place)->last_seen < ARRIVALS.at_once;
        relocate(arrival, block);
    } else {
        block = stk_inventory_add(&inference->inventory, arrival->place, &arrival->seen->evidence);
        if (!block)
            return;
        block->opening = (StkPlace){0};
    }
    move.block = (int)(block - inference->inventory.blocks);
    move.seen.guess = block->guess;
    inference->opening_changed = true;
    inference->top_unwatched = false;
    stk_move_log_add(&inference->log, move);
}

static bool is_being_built(const StkInference *inference)
{
    StkTower tower;
    stk_inventory_tower(&inference->inventory, false, &tower);
    return !stk_inference_in_play(inference) && inference->inventory.count < STK_FULL_SET &&
           !stk_tower_is_played(&tower);
}

/* A block that the first search overlooked. */
static bool was_there_at_first(const Arrival *arrival)
{
    const StkInference *inference = arrival->inference;
    bool completes_set = arrival->place.layer * STK_SLOTS == STK_FULL_SET &&
                         stk_inventory_layers(&inference->inventory) == arrival->place.layer;
    return inference->has_opening && !stk_inference_in_play(inference) &&
           (completes_set || arrival->seen->since - inference->began < ARRIVALS.at_once);
}

static void add_to_opening(const Arrival *arrival)
{
    StkKnownBlock *block =
        stk_inventory_add(&arrival->inference->inventory, arrival->place, &arrival->seen->evidence);
    if (block)
        block->usual_slide = arrival->seen->slide;
    arrival->inference->opening_changed = true;
}

/* Returns false while it is too early to say. */
static bool explain_on_top(const Arrival *arrival, StkOrigin source)
{
    StkInference *inference = arrival->inference;
    StkLoggedMove *last = stk_move_log_last(&inference->log);
    double waited = arrival->states->time - arrival->seen->since;
    bool may_be_unseen = arrival->states->hides_ends;
    inference->puzzled = !source.certain && !is_settled(arrival) && waited < ARRIVALS.patience &&
                         (source.block >= 0 || !may_be_unseen);
    if (inference->puzzled)
        return false;
    if (may_be_unseen && !source.likely)
        source.block = -1;
    if (last && source.block == last->block &&
        stk_slot_at(arrival->states, last->seen.to)->last_seen - last->time <
            ARRIVALS.second_thoughts &&
        arrival->seen->since - last->time < 2 * ARRIVALS.second_thoughts) {
        relocate(arrival, &inference->inventory.blocks[source.block]);
        last->seen.to = arrival->place;
        last->seen.end = arrival->seen->end;
        last->time = arrival->seen->since;
        stk_move_log_revise(&inference->log, last);
    } else if (!source.likely && (is_being_built(inference) || was_there_at_first(arrival))) {
        add_to_opening(arrival);
    } else {
        report_move(arrival, source);
    }
    return true;
}

/* The block that a move seemed to take is still there: a hand had hidden it. */
static bool retract_source(const Arrival *arrival)
{
    bool retracted = false;
    StkMoveLog *log = &arrival->inference->log;
    for (StkLoggedMove *move = log->moves; move < log->moves + log->count; move++) {
        StkKnownBlock *block = &arrival->inference->inventory.blocks[move->block];
        if (!stk_place_equal(move->seen.from, arrival->place) ||
            stk_evidence_likeness(&block->earlier, &arrival->seen->evidence) < 1)
            continue;
        block->opening = (StkPlace){0};
        block->earlier = (StkEvidence){0};
        move->seen.guess = block->guess = stk_evidence_guess(&block->here.mean);
        move->seen.from = (StkPlace){0};
        move->source_sure = false;
        stk_move_log_revise(log, move);
        retracted = true;
    }
    return retracted;
}

static bool was_emptied(const Arrival *arrival)
{
    const StkMoveLog *log = &arrival->inference->log;
    for (const StkLoggedMove *move = log->moves; move < log->moves + log->count; move++)
        if (stk_place_equal(move->seen.from, arrival->place))
            return true;
    return false;
}

static void explain_lower_down(const Arrival *arrival, StkOrigin source)
{
    StkInference *inference = arrival->inference;
    if (!is_settled(arrival) || !arrival->states->untouched)
        return;
    bool was_hidden = retract_source(arrival);
    if (!was_hidden && source.plain && !arrival->seen->thin) {
        StkKnownBlock *block = &inference->inventory.blocks[source.block];
        /* A block that sticks far out can look as if it lay in the gap beside it. */
        if (block->place.layer == arrival->place.layer)
            return;
        relocate(arrival, block);
        StkObservation observation = {.kind = STK_SAW_UNEXPLAINED, .time = arrival->seen->since};
        stk_inventory_tower(&inference->inventory, false, &observation.tower);
        stk_emit(inference->log.emitter, &observation);
    } else if (was_hidden || (stk_evidence_guess(&arrival->seen->evidence).colour_sure &&
                              !was_emptied(arrival))) {
        add_to_opening(arrival);
    }
}

static bool explain_put_back(const Arrival *arrival, StkOrigin source)
{
    StkMoveLog *log = &arrival->inference->log;
    const StkLoggedMove *last = stk_move_log_last(log);
    if (!last || source.block != last->block || !source.certain ||
        (last->seen.from.layer > 0 ? !stk_place_equal(last->seen.from, arrival->place)
                                   : arrival->place.layer >= last->seen.to.layer - 1))
        return false;
    relocate(arrival, &arrival->inference->inventory.blocks[source.block]);
    stk_move_log_take_back(log, arrival->seen->since);
    return true;
}

/* A source that was a guess is borne out when its slot is at last seen empty, and no other is. */
static void confirm_source(StkInference *inference, const StkSlotStates *states,
                           StkLoggedMove *move)
{
    const StkKnownBlock *block = &inference->inventory.blocks[move->block];
    if (move->source_sure || stk_slot_at(states, move->seen.from)->thin ||
        stk_slot_at(states, move->seen.from)->state != STK_SLOT_EMPTY ||
        !stk_is_only_source(inference, states, block, move->time))
        return;
    move->source_sure = true;
    stk_move_log_revise(&inference->log, move);
}

/* A move whose source was not known gets it when a slot is at last seen empty. */
static void complete_moves(StkInference *inference, const StkSlotStates *states)
{
    StkMoveLog *log = &inference->log;
    for (StkLoggedMove *move = log->moves; move < log->moves + log->count; move++) {
        if (move->seen.from.layer > 0) {
            confirm_source(inference, states, move);
            continue;
        }
        StkKnownBlock *block = &inference->inventory.blocks[move->block];
        StkOrigin source = stk_find_source(inference, states, &block->here.mean, move->time);
        if (!source.certain || source.block == move->block ||
            (states->hides_ends &&
             stk_slot_at(states, inference->inventory.blocks[source.block].place)->last_seen >
                 move->time))
            continue;
        StkKnownBlock *twin = &inference->inventory.blocks[source.block];
        move->seen.from = twin->place;
        move->source_sure = source.plain;
        block->opening = twin->opening;
        block->earlier = stk_known_block_evidence(twin);
        StkEvidence all = stk_known_block_evidence(block);
        move->seen.guess = block->guess = stk_evidence_guess(&all);
        twin->place = twin->opening = inference->lifted = (StkPlace){0};
        inference->opening_changed = true;
        stk_move_log_revise(log, move);
    }
}

/* A block that came from no slot in view can be seen to leave the top, but not where it goes. */
static void notice_unseen_put_back(StkInference *inference, const StkSlotStates *states)
{
    const StkLoggedMove *last = stk_move_log_last(&inference->log);
    if (!last || last->seen.from.layer > 0 || !states->hides_ends)
        return;
    const StkSlotView *seen = stk_slot_at(states, last->seen.to);
    if (seen->state != STK_SLOT_EMPTY || states->calm_for < ARRIVALS.patience)
        return;
    inference->inventory.blocks[last->block].place = inference->lifted = (StkPlace){0};
    stk_move_log_take_back(&inference->log, seen->since);
}

static void correct_slots(StkInference *inference, const StkSlotStates *states)
{
    StkMoveLog *log = &inference->log;
    for (StkLoggedMove *move = log->moves; move < log->moves + log->count; move++) {
        StkKnownBlock *block = &inference->inventory.blocks[move->block];
        for (int slot = 1; slot <= STK_SLOTS && stk_place_equal(block->place, move->seen.to);
             slot++) {
            const StkPlace place = {block->place.layer, slot};
            if (stk_slot_at(states, place)->first_given != block->place.slot ||
                !is_new_block(inference, states, place))
                continue;
            block->place = move->seen.to = place;
            stk_move_log_revise(log, move);
        }
    }
}

/* The lowest layer that a laid block may be in: the top one, or an unfinished one below it. */
static int building_floor(const StkInventory *inventory)
{
    int top = stk_inventory_layers(inventory);
    bool begun_early = stk_inventory_in_layer(inventory, top) < STK_SLOTS &&
                       stk_inventory_in_layer(inventory, top - 1) < STK_SLOTS;
    return begun_early ? top - 1 : top;
}

/* Where the whole set is in view, a doubtful block that has left no gap is something behind it. */
static bool is_one_too_many(const Arrival *arrival, StkOrigin source)
{
    return source.block < 0 && !arrival->states->hides_ends &&
           arrival->inference->inventory.count >= STK_FULL_SET &&
           !stk_evidence_guess(&arrival->seen->evidence).sure;
}

/* Within a layer, in the order in which they were first seen. Returns false if one has to wait. */
static bool explain_layer(Arrival arrival, int layer)
{
    bool done[STK_SLOTS + 1] = {false};
    for (int round = 0; round < STK_SLOTS; round++) {
        arrival.seen = NULL;
        for (int slot = 1; slot <= STK_SLOTS; slot++) {
            StkPlace place = {layer, slot};
            const StkSlotView *seen = stk_slot_at(arrival.states, place);
            if (!done[slot] && is_new_block(arrival.inference, arrival.states, place) &&
                (!arrival.seen || seen->since < arrival.seen->since)) {
                arrival.place = place;
                arrival.seen = seen;
            }
        }
        if (!arrival.seen)
            break;
        done[arrival.place.slot] = true;
        bool on_top = layer >= building_floor(&arrival.inference->inventory);
        StkOrigin source = stk_find_source(arrival.inference, arrival.states,
                                           &arrival.seen->evidence, arrival.seen->since);
        if (on_top && is_one_too_many(&arrival, source))
            continue;
        arrival.inference->waiting |= on_top;
        if (!is_at_rest(&arrival) || explain_put_back(&arrival, source))
            continue;
        if (!on_top)
            explain_lower_down(&arrival, source);
        else if (!explain_on_top(&arrival, source))
            return false;
    }
    return true;
}

void stk_explain_arrivals(StkInference *inference, const StkSlotStates *states, bool final)
{
    Arrival arrival = {.inference = inference, .states = states, .final = final};
    inference->waiting = inference->puzzled = false;
    correct_slots(inference, states);
    /* No block lies on air, so the layer above the top is the last. */
    for (int layer = 1;
         layer <= STK_MAX_LAYERS && layer <= stk_inventory_layers(&inference->inventory) + 1;
         layer++)
        if (!explain_layer(arrival, layer))
            return;
    if (states->calm_for >= ARRIVALS.settled)
        complete_moves(inference, states);
    notice_unseen_put_back(inference, states);
}

#include "vision/moves/inference.h"

#include <math.h>
#include <stddef.h>

#include "vision/image/statistics.h"
#include "vision/moves/arrivals.h"
#include "vision/moves/sources.h"

/* In seconds. */
static const double LIFTED_AFTER = 0.5;
static const double REMINDER_AFTER = 2;
static const double OPENING_EVERY = 4; /* at most, so that a better reading doesn't flood */

static const float FAR_OUT = 0.5F; /* widths, which is a sixth of a block's length */
static const float STRANGER = -3;  /* log odds; such a look is of a block passing in a hand */

void stk_inference_begin(StkInference *inference, StkEmitter emitter, const StkTower *tower,
                         int next_id)
{
    *inference = (StkInference){0};
    stk_move_log_begin(&inference->log, emitter, next_id);
    for (int layer = 0; layer < tower->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkEvidence evidence = stk_evidence_from_guess(tower->slots[layer][slot].guess);
            if (tower->slots[layer][slot].filled)
                stk_inventory_add(&inference->inventory, (StkPlace){layer + 1, slot + 1},
                                  &evidence);
        }
    }
}

/* A tower of the usual height has had no block taken, so its few gaps hold blocks that sit too far
 * back to be seen. */
static void presume_hidden_blocks(StkInventory *inventory)
{
    const int layers = STK_FULL_SET / STK_SLOTS;
    if (stk_inventory_layers(inventory) != layers ||
        stk_inventory_in_layer(inventory, layers) < STK_SLOTS ||
        inventory->count < STK_FULL_SET - STK_SLOTS)
        return;
    for (int i = 0; i < STK_FULL_SET; i++) {
        StkPlace place = {i / STK_SLOTS + 1, i % STK_SLOTS + 1};
        if (stk_inventory_find(inventory, place) < 0)
            stk_inventory_add(inventory, place, &(StkEvidence){0})->presumed = true;
    }
}

void stk_inference_begin_from_sights(StkInference *inference, StkEmitter emitter,
                                     const StkSights *sights, StkObservationKind kind, int next_id)
{
    StkObservation observation = {.kind = kind, .time = sights->time};
    stk_inference_begin(inference, emitter, &observation.tower, next_id);
    for (int layer = 1; layer <= STK_MAX_LAYERS; layer++) {
        for (int slot = 1; slot <= STK_SLOTS; slot++) {
            StkPlace place = {layer, slot};
            const StkSlotView *sight = stk_sight_at(sights, place);
            if (sight->state == STK_SIGHT_BLOCK)
                stk_inventory_add(&inference->inventory, place, &sight->evidence)->usual_slide =
                    sight->slide;
        }
    }
    presume_hidden_blocks(&inference->inventory);
    inference->opening_told_at = sights->time;
    inference->has_opening = kind != STK_SAW_UNEXPLAINED;
    stk_inventory_tower(&inference->inventory, false, &observation.tower);
    stk_emit(emitter, &observation);
}

bool stk_inference_in_play(const StkInference *inference)
{
    return inference->log.next_id > 1;
}

static void add_look(StkInference *inference, int index, const StkSights *sights)
{
    StkKnownBlock *block = &inference->inventory.blocks[index];
    const StkSlotView *sight = stk_sight_at(sights, block->place);
    StkEvidence known = stk_known_block_evidence(block);
    if (!sights->untouched && stk_evidence_likeness(&known, &sight->evidence) < STRANGER)
        return;
    if (!stk_known_block_look(block, &sight->evidence))
        return;
    inference->opening_changed = true;
    StkMoveLog *log = &inference->log;
    for (StkLoggedMove *move = log->moves; move < log->moves + log->count; move++) {
        if (move->block == index) {
            move->seen.guess = block->guess;
            stk_move_log_revise(log, move);
        }
    }
}

static void tell_place(const StkInference *inference, StkObservationKind kind, double time,
                       StkPlace place)
{
    stk_emit(inference->log.emitter, &(StkObservation){.kind = kind, .time = time, .place = place});
}

static void remind_if_far_out(const StkInference *inference, StkKnownBlock *block,
                              const StkSights *sights)
{
    float slide = stk_sight_at(sights, block->place)->slide;
    bool far_out = fabsf(slide) > FAR_OUT && fabsf(slide - block->usual_slide) > FAR_OUT / 2;
    if (sights->calm_for < REMINDER_AFTER || !sights->untouched || far_out == block->reminded)
        return;
    block->reminded = far_out;
    if (far_out)
        tell_place(inference, STK_SAW_STICKING_OUT, sights->time, block->place);
}

static void follow_lifted(StkInference *inference, const StkSights *sights)
{
    if (inference->lifted.layer > 0) {
        const StkSlotView *sight = stk_sight_at(sights, inference->lifted);
        if (sight->state == STK_SIGHT_BLOCK) {
            tell_place(inference, STK_SAW_REPLACED, sight->since, inference->lifted);
            inference->lifted = (StkPlace){0};
        }
        return;
    }
    StkPlace place = {0};
    int gone = 0;
    for (int i = 0; i < inference->inventory.count; i++) {
        const StkKnownBlock *block = &inference->inventory.blocks[i];
        if (block->place.layer > 0 && !stk_was_missing_before(inference, block, sights) &&
            stk_sight_at(sights, block->place)->state == STK_SIGHT_EMPTY) {
            place = block->place;
            gone++;
        }
    }
    if (gone == 1 && sights->time - stk_sight_at(sights, place)->since > LIFTED_AFTER) {
        inference->lifted = place;
        tell_place(inference, STK_SAW_LIFTED, stk_sight_at(sights, place)->since, place);
    }
}

static void tell_opening(StkInference *inference, double time, bool urgent)
{
    if (!inference->opening_changed || !inference->has_opening ||
        (!urgent && time - inference->opening_told_at < OPENING_EVERY))
        return;
    StkObservation observation = {.kind = STK_SAW_TOWER_REVISED, .time = time};
    stk_inventory_tower(&inference->inventory, true, &observation.tower);
    stk_emit(inference->log.emitter, &observation);
    inference->opening_changed = false;
    inference->opening_told_at = time;
}

void stk_inference_update(StkInference *inference, const StkSights *sights, bool final)
{
    for (int i = 0; i < inference->inventory.count; i++) {
        StkKnownBlock *block = &inference->inventory.blocks[i];
        if (block->place.layer == 0 || stk_sight_at(sights, block->place)->state != STK_SIGHT_BLOCK)
            continue;
        if (stk_sight_at(sights, block->place)->fresh && !final)
            add_look(inference, i, sights);
        remind_if_far_out(inference, block, sights);
    }
    int blocks = inference->inventory.count;
    stk_explain_arrivals(inference, sights, final);
    if (!inference->waiting)
        follow_lifted(inference, sights);
    tell_opening(inference, sights->time, final || inference->inventory.count != blocks);
}

StkShortfall stk_inference_shortfall(const StkInference *inference, const StkSights *sights)
{
    StkShortfall shortfall = {0};
    int layers = stk_inventory_layers(&inference->inventory);
    for (int i = 0; i < inference->inventory.count; i++) {
        const StkKnownBlock *block = &inference->inventory.blocks[i];
        if (block->place.layer == 0 || stk_was_missing_before(inference, block, sights))
            continue;
        const StkSlotView *sight = stk_sight_at(sights, block->place);
        if (sight->state == STK_SIGHT_BLOCK) {
            bool strange = block->guess.colour_sure &&
                           stk_index_of_highest(sight->evidence.colours, STK_COLOUR_COUNT) !=
                               (int)block->guess.block.colour;
            shortfall.strangers += strange;
            shortfall.in_view += !strange;
        } else {
            shortfall.missing++;
            shortfall.missing_on_top += block->place.layer >= layers - 1;
        }
    }
    for (int layer = layers > 0 ? layers : 1; layer <= STK_MAX_LAYERS; layer++)
        for (int slot = 1; slot <= STK_SLOTS; slot++)
            shortfall.missing -=
                stk_sight_at(sights, (StkPlace){layer, slot})->state == STK_SIGHT_BLOCK &&
                stk_inventory_find(&inference->inventory, (StkPlace){layer, slot}) < 0;
    return shortfall;
}

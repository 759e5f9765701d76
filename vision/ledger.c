#include "vision/ledger.h"

#include <math.h>
#include <stddef.h>

#include "vision/arrivals.h"
#include "vision/sources.h"
#include "vision/statistics.h"

/* In seconds. */
static const double LIFTED_AFTER = 0.5;
static const double REMINDER_AFTER = 2;
static const double OPENING_EVERY = 4; /* at most, so that a better reading doesn't flood */

static const float FAR_OUT = 0.5F; /* widths, which is a sixth of a block's length */
static const float STRANGER = -3;  /* log odds; such a look is of a block passing in a hand */

void stk_ledger_begin(StkLedger *ledger, StkTeller teller, const StkTower *tower, int next_id)
{
    *ledger = (StkLedger){0};
    stk_move_log_begin(&ledger->log, teller, next_id);
    for (int layer = 0; layer < tower->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkEvidence evidence = stk_evidence_from_guess(tower->slots[layer][slot].guess);
            if (tower->slots[layer][slot].filled)
                stk_inventory_add(&ledger->inventory, (StkPlace){layer + 1, slot + 1}, &evidence);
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

void stk_ledger_begin_from_sights(StkLedger *ledger, StkTeller teller, const StkSights *sights,
                                  StkObservationKind kind, int next_id)
{
    StkObservation observation = {.kind = kind, .time = sights->time};
    stk_ledger_begin(ledger, teller, &observation.tower, next_id);
    for (int layer = 1; layer <= STK_MAX_LAYERS; layer++) {
        for (int slot = 1; slot <= STK_SLOTS; slot++) {
            StkPlace place = {layer, slot};
            const StkSight *sight = stk_sight_at(sights, place);
            if (sight->state == STK_SIGHT_BLOCK)
                stk_inventory_add(&ledger->inventory, place, &sight->evidence)->usual_slide =
                    sight->slide;
        }
    }
    presume_hidden_blocks(&ledger->inventory);
    ledger->opening_told_at = sights->time;
    ledger->has_opening = kind != STK_SAW_UNEXPLAINED;
    stk_inventory_tower(&ledger->inventory, false, &observation.tower);
    stk_tell(teller, &observation);
}

bool stk_ledger_in_play(const StkLedger *ledger)
{
    return ledger->log.next_id > 1;
}

static void add_look(StkLedger *ledger, int index, const StkSights *sights)
{
    StkKnownBlock *block = &ledger->inventory.blocks[index];
    const StkSight *sight = stk_sight_at(sights, block->place);
    StkEvidence known = stk_known_block_evidence(block);
    if (!sights->untouched && stk_evidence_likeness(&known, &sight->evidence) < STRANGER)
        return;
    if (!stk_known_block_look(block, &sight->evidence))
        return;
    ledger->opening_changed = true;
    StkMoveLog *log = &ledger->log;
    for (StkLoggedMove *move = log->moves; move < log->moves + log->count; move++) {
        if (move->block == index) {
            move->seen.guess = block->guess;
            stk_move_log_revise(log, move);
        }
    }
}

static void tell_place(const StkLedger *ledger, StkObservationKind kind, double time,
                       StkPlace place)
{
    stk_tell(ledger->log.teller, &(StkObservation){.kind = kind, .time = time, .place = place});
}

static void remind_if_far_out(const StkLedger *ledger, StkKnownBlock *block,
                              const StkSights *sights)
{
    float slide = stk_sight_at(sights, block->place)->slide;
    bool far_out = fabsf(slide) > FAR_OUT && fabsf(slide - block->usual_slide) > FAR_OUT / 2;
    if (sights->calm_for < REMINDER_AFTER || !sights->untouched || far_out == block->reminded)
        return;
    block->reminded = far_out;
    if (far_out)
        tell_place(ledger, STK_SAW_STICKING_OUT, sights->time, block->place);
}

static void follow_lifted(StkLedger *ledger, const StkSights *sights)
{
    if (ledger->lifted.layer > 0) {
        const StkSight *sight = stk_sight_at(sights, ledger->lifted);
        if (sight->state == STK_SIGHT_BLOCK) {
            tell_place(ledger, STK_SAW_REPLACED, sight->since, ledger->lifted);
            ledger->lifted = (StkPlace){0};
        }
        return;
    }
    StkPlace place = {0};
    int gone = 0;
    for (int i = 0; i < ledger->inventory.count; i++) {
        const StkKnownBlock *block = &ledger->inventory.blocks[i];
        if (block->place.layer > 0 && !stk_was_missing_before(ledger, block, sights) &&
            stk_sight_at(sights, block->place)->state == STK_SIGHT_EMPTY) {
            place = block->place;
            gone++;
        }
    }
    if (gone == 1 && sights->time - stk_sight_at(sights, place)->since > LIFTED_AFTER) {
        ledger->lifted = place;
        tell_place(ledger, STK_SAW_LIFTED, stk_sight_at(sights, place)->since, place);
    }
}

static void tell_opening(StkLedger *ledger, double time, bool urgent)
{
    if (!ledger->opening_changed || !ledger->has_opening ||
        (!urgent && time - ledger->opening_told_at < OPENING_EVERY))
        return;
    StkObservation observation = {.kind = STK_SAW_TOWER_REVISED, .time = time};
    stk_inventory_tower(&ledger->inventory, true, &observation.tower);
    stk_tell(ledger->log.teller, &observation);
    ledger->opening_changed = false;
    ledger->opening_told_at = time;
}

void stk_ledger_update(StkLedger *ledger, const StkSights *sights, bool final)
{
    for (int i = 0; i < ledger->inventory.count; i++) {
        StkKnownBlock *block = &ledger->inventory.blocks[i];
        if (block->place.layer == 0 || stk_sight_at(sights, block->place)->state != STK_SIGHT_BLOCK)
            continue;
        if (stk_sight_at(sights, block->place)->fresh && !final)
            add_look(ledger, i, sights);
        remind_if_far_out(ledger, block, sights);
    }
    int blocks = ledger->inventory.count;
    stk_explain_arrivals(ledger, sights, final);
    if (!ledger->waiting)
        follow_lifted(ledger, sights);
    tell_opening(ledger, sights->time, final || ledger->inventory.count != blocks);
}

StkShortfall stk_ledger_shortfall(const StkLedger *ledger, const StkSights *sights)
{
    StkShortfall shortfall = {0};
    int layers = stk_inventory_layers(&ledger->inventory);
    for (int i = 0; i < ledger->inventory.count; i++) {
        const StkKnownBlock *block = &ledger->inventory.blocks[i];
        if (block->place.layer == 0 || stk_was_missing_before(ledger, block, sights))
            continue;
        const StkSight *sight = stk_sight_at(sights, block->place);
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
                stk_inventory_find(&ledger->inventory, (StkPlace){layer, slot}) < 0;
    return shortfall;
}

#include "vision/moves/sources.h"

#include <math.h>

/* Log odds. Two sure readings of one kind have a likeness of 3.4, of two kinds -4 or less. */
static const float HIDDEN_HANDICAP = 4;
static const float STALE_HANDICAP = 3.5F;
static const float ALIKE = 1; /* the same colour gives 1.6 */
static const float CLEAR_LEAD = 3;
static const float LEAST_SCORE = -4.5F;

static const double WHOLE_TURN = 0.5; /* seconds: no turn is played in less */

bool stk_was_missing_before(const StkInference *inference, const StkKnownBlock *block,
                            const StkSights *sights)
{
    const StkSlotView *sight = stk_sight_at(sights, block->place);
    if (inference->log.count == 0 || block->presumed || sight->state == STK_SIGHT_BLOCK)
        return block->presumed;
    const StkLoggedMove *last = &inference->log.moves[inference->log.count - 1];
    return !last->seen.unseen && sight->state == STK_SIGHT_EMPTY && last->seen.from.layer > 0 &&
           sight->since < last->time - WHOLE_TURN && sight->last_seen < last->time;
}

StkOrigin stk_find_source(const StkInference *inference, const StkSights *sights,
                          const StkEvidence *arrival, double seen_at)
{
    StkOrigin source = {.block = -1};
    float best = LEAST_SCORE;
    float second = -INFINITY;
    for (int i = 0; i < inference->inventory.count; i++) {
        const StkKnownBlock *block = &inference->inventory.blocks[i];
        if (block->place.layer == 0)
            continue;
        const StkSlotView *sight = stk_sight_at(sights, block->place);
        if (sight->state == STK_SIGHT_BLOCK || sight->last_seen > seen_at + WHOLE_TURN)
            continue;
        StkEvidence known = stk_known_block_evidence(block);
        float likeness = stk_evidence_likeness(&known, arrival);
        float score = likeness - (sight->state == STK_SIGHT_HIDDEN ? HIDDEN_HANDICAP : 0) -
                      (stk_was_missing_before(inference, block, sights) ? STALE_HANDICAP : 0);
        if (score > best) {
            second = source.block >= 0 ? best : second;
            best = score;
            source.block = i;
            source.likely = sight->state == STK_SIGHT_EMPTY && likeness > ALIKE;
        } else {
            second = fmaxf(second, score);
        }
    }
    source.certain = source.likely && best - second >= CLEAR_LEAD;
    return source;
}

#include "vision/moves/sources.h"

#include <math.h>

/* Log odds, but for the last three. Two sure readings of one kind have a likeness of 3.4, of one
 * colour 1.6, and of two kinds -4 or less. */
static const struct {
    float unobserved; /* against a block whose slot has not been seen empty: just over one kind */
    float stale;      /* against one that was missing before this turn: likewise */
    float alike;      /* just under one colour */
    float clear_lead; /* twenty to one */
    float least;      /* just under two kinds */
    float earlier;    /* against one that went `long_gone` seconds ago: it was tried and left */
    float long_gone;
    float far_out;     /* block widths; what seems an end so far out may be another block's side */
    double whole_turn; /* seconds: no turn is played in less */
} SOURCES = {.unobserved = 4,
             .stale = 3.5F,
             .alike = 1,
             .clear_lead = 3,
             .least = -4.5F,
             .earlier = 0.3F,
             .long_gone = 10,
             .far_out = 1,
             .whole_turn = 0.5};

bool stk_is_newly_out(const StkKnownBlock *block, const StkSlotView *seen, float widths)
{
    return seen->state == STK_SLOT_STICKING_OUT && fabsf(seen->slide - block->usual_slide) > widths;
}

bool stk_was_missing_before(const StkInference *inference, const StkKnownBlock *block,
                            const StkSlotStates *states)
{
    const StkSlotView *seen = stk_slot_at(states, block->place);
    if (inference->log.count == 0 || block->presumed || stk_holds_block(seen))
        return block->presumed;
    const StkLoggedMove *last = &inference->log.moves[inference->log.count - 1];
    return !last->seen.unseen && seen->last_observed == STK_SLOT_EMPTY &&
           last->seen.from.layer > 0 && seen->since < last->time - SOURCES.whole_turn &&
           seen->last_seen < last->time;
}

bool stk_is_block_astray(const StkInference *inference, const StkSlotStates *states, int except)
{
    const StkMoveLog *log = &inference->log;
    if (log->count > 0 &&
        states->vain_visit < log->moves[log->count - 1].time + 2 * SOURCES.whole_turn)
        return false;
    for (int i = 0; i < inference->inventory.count; i++) {
        const StkKnownBlock *block = &inference->inventory.blocks[i];
        if (block->place.layer == 0 || i == except)
            continue;
        const StkSlotView *seen = stk_slot_at(states, block->place);
        if (seen->last_observed == STK_SLOT_EMPTY && seen->last_seen < states->vain_visit &&
            !stk_was_missing_before(inference, block, states))
            return true;
    }
    return false;
}

StkOrigin stk_find_source(const StkInference *inference, const StkSlotStates *states,
                          const StkEvidence *arrival, double seen_at)
{
    StkOrigin source = {.block = -1};
    float best = SOURCES.least;
    float second = -INFINITY;
    for (int i = 0; i < inference->inventory.count; i++) {
        const StkKnownBlock *block = &inference->inventory.blocks[i];
        if (block->place.layer == 0)
            continue;
        const StkSlotView *seen = stk_slot_at(states, block->place);
        bool far_out = stk_is_newly_out(block, seen, SOURCES.far_out) && seen->since < seen_at;
        if (!far_out && (stk_holds_block(seen) || seen->last_seen > seen_at + SOURCES.whole_turn))
            continue;
        StkEvidence known = stk_known_block_evidence(block);
        float likeness = stk_evidence_likeness(&known, arrival);
        float score = likeness - (seen->last_observed != STK_SLOT_EMPTY ? SOURCES.unobserved : 0) -
                      (stk_was_missing_before(inference, block, states) ? SOURCES.stale : 0);
        score -= (float)fmin(seen_at - seen->last_seen, SOURCES.long_gone) / SOURCES.long_gone *
                 SOURCES.earlier;
        if (score > best) {
            second = source.block >= 0 ? best : second;
            best = score;
            source.block = i;
            source.likely = seen->last_observed == STK_SLOT_EMPTY && likeness > SOURCES.alike;
        } else {
            second = fmaxf(second, score);
        }
    }
    source.certain = source.likely && best - second >= SOURCES.clear_lead;
    source.plain = source.certain &&
                   !stk_slot_at(states, inference->inventory.blocks[source.block].place)->thin;
    return source;
}

bool stk_is_only_source(const StkInference *inference, const StkSlotStates *states,
                        const StkKnownBlock *laid, double laid_at)
{
    return stk_evidence_likeness(&laid->earlier, &laid->here.mean) > SOURCES.alike &&
           stk_find_source(inference, states, &laid->here.mean, laid_at).block < 0;
}

#include "referee/fusion/numbering.h"

#include <glib.h>

#include "rules/event.h"

enum {
    MOST_OFFSET = 10,    /* layers that may be hidden from a camera at the foot */
    LEAST_COMPARED = 12, /* colours; with fewer, two towers may agree by chance */
    FACE_WEIGHT = 2,     /* a colour with its face counts as this many */
    LEAST_MARGIN = 3,    /* colours by which one sense must fit better than the other */
};

/* Shares of the blocks compared. Shuffled towers agree in about 0.4 of them, under the numbering
 * that suits them best, and two readings of one tower in nearly all. */
static const float SAME_ABOVE = 0.75F;
static const float DIFFERENT_BELOW = 0.6F;

typedef struct {
    int compared;
    int agreeing;
} Agreement;

static int worth(Agreement agreement)
{
    return 2 * agreement.agreeing - agreement.compared;
}

static bool has_colour(const StkSlot *slot)
{
    return slot->filled && (slot->guess.colour_sure || slot->guess.sure);
}

StkPlace stk_renumber_place(StkNumbering numbering, StkPlace place)
{
    int layer = place.layer + numbering.offset;
    if (place.layer < 1 || layer < 1 || layer > STK_MAX_LAYERS)
        return (StkPlace){0, 0};
    int sense = numbering.sense[layer % 2];
    if (place.slot == 0 || (sense == 0 && place.slot != 2))
        return (StkPlace){layer, 0};
    return (StkPlace){layer, sense < 0 ? STK_SLOTS + 1 - place.slot : place.slot};
}

static Agreement agreement_of(const StkTower *tower, const StkTower *known, int offset, int parity,
                              int sense)
{
    Agreement agreement = {0};
    for (int layer = 1; layer <= tower->layers; layer++) {
        for (int slot = 1; slot <= STK_SLOTS; slot++) {
            StkPlace there =
                stk_renumber_place((StkNumbering){offset, {sense, sense}}, (StkPlace){layer, slot});
            if (there.layer < 1 || there.layer > known->layers || there.layer % 2 != parity)
                continue;
            const StkSlot *a = &tower->slots[layer - 1][slot - 1];
            const StkSlot *b = &known->slots[there.layer - 1][there.slot - 1];
            if (!has_colour(a) || !has_colour(b))
                continue;
            bool by_face = a->guess.sure && b->guess.sure;
            bool agrees = by_face ? stk_block_equal(a->guess.block, b->guess.block)
                                  : a->guess.block.colour == b->guess.block.colour;
            agreement.compared += by_face ? FACE_WEIGHT : 1;
            agreement.agreeing += agrees * (by_face ? FACE_WEIGHT : 1);
        }
    }
    return agreement;
}

static Agreement find_senses(const StkTower *tower, const StkTower *known, StkNumbering *numbering)
{
    Agreement total = {0};
    for (int parity = 0; parity < 2; parity++) {
        Agreement alike = agreement_of(tower, known, numbering->offset, parity, 1);
        Agreement reversed = agreement_of(tower, known, numbering->offset, parity, -1);
        int margin = alike.agreeing - reversed.agreeing;
        numbering->sense[parity] = (margin >= LEAST_MARGIN) - (margin <= -LEAST_MARGIN);
        Agreement better = worth(alike) >= worth(reversed) ? alike : reversed;
        total.compared += better.compared;
        total.agreeing += better.agreeing;
    }
    return total;
}

static StkLikeness likeness_of(Agreement agreement)
{
    if (agreement.compared < LEAST_COMPARED)
        return STK_TOWERS_UNTOLD;
    float share = (float)agreement.agreeing / (float)agreement.compared;
    if (share < DIFFERENT_BELOW)
        return STK_TOWERS_DIFFERENT;
    return share > SAME_ABOVE ? STK_TOWERS_SAME : STK_TOWERS_UNTOLD;
}

StkLikeness stk_compare_towers(const StkTower *tower, const StkTower *known,
                               StkNumbering *numbering)
{
    *numbering = (StkNumbering){0};
    Agreement best = find_senses(tower, known, numbering);
    for (int offset = -MOST_OFFSET; offset <= MOST_OFFSET; offset++) {
        StkNumbering shifted = {.offset = offset};
        Agreement agreement = find_senses(tower, known, &shifted);
        if (likeness_of(agreement) == STK_TOWERS_SAME && worth(agreement) > worth(best)) {
            best = agreement;
            *numbering = shifted;
        }
    }
    return likeness_of(best);
}

bool stk_tower_shows_layers(const StkTower *tower, int parity)
{
    return agreement_of(tower, tower, 0, parity, 1).compared >= LEAST_COMPARED / 2;
}

StkTower stk_renumber_tower(StkNumbering numbering, const StkTower *tower)
{
    const StkSlot unread = {
        true, stk_move_by_hand((StkBlock){STK_COLOUR_UNKNOWN, STK_FACE_UNKNOWN}).guess};
    StkTower result = {0};
    if (tower->layers > 0)
        result.layers = CLAMP(tower->layers + numbering.offset, 0, STK_MAX_LAYERS);
    for (int layer = 1; layer <= result.layers; layer++) {
        int own = layer - numbering.offset;
        int sense = numbering.sense[layer % 2];
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkSlot seen =
                own < 1 ? unread : tower->slots[own - 1][sense < 0 ? STK_SLOTS - 1 - slot : slot];
            result.slots[layer - 1][slot] = sense == 0 && seen.filled ? unread : seen;
        }
    }
    return result;
}

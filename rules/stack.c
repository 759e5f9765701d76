#include "rules/stack.h"

static bool is_known(StkPlace place)
{
    return place.layer > 0 && place.slot > 0;
}

static bool is_full(const StkTower *tower, int layer)
{
    const StkSlot *slots = tower->slots[layer - 1];
    return slots[0].filled && slots[1].filled && slots[2].filled;
}

/* A camera that cannot see every gap still sees that the tower has grown. */
bool stk_stack_began_earlier(const StkTower *opening)
{
    bool has_grown =
        opening->layers > STK_FULL_SET / STK_SLOTS && !is_full(opening, opening->layers);
    return has_grown || stk_tower_is_played(opening);
}

bool stk_stack_lacks_source(const StkStack *stack, const StkMove *move)
{
    return stack->shows_gaps && !move->sure && move->to.layer > 0 && move->from.layer == 0;
}

/* Face-on, half of the faces are hidden; from a corner, a few at most. */
static bool shows_most_faces(const StkTower *tower)
{
    int hidden = 0;
    for (int layer = 0; layer < tower->layers; layer++)
        for (const StkSlot *slot = tower->slots[layer]; slot < tower->slots[layer] + STK_SLOTS;
             slot++)
            hidden += slot->filled && slot->guess.block.face == STK_FACE_UNKNOWN;
    return 3 * hidden < stk_tower_blocks(tower);
}

void stk_stack_set(StkStack *stack, const StkTower *tower)
{
    *stack = (StkStack){.tower.layers = tower->layers, .shows_gaps = shows_most_faces(tower)};
    for (int layer = 0; layer < tower->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            stack->tower.slots[layer][slot] = tower->slots[layer][slot];
    if (tower->layers > 0)
        stack->full_layer = is_full(tower, tower->layers) ? tower->layers : tower->layers - 1;
}

StkAnswer stk_stack_offers(const StkStack *stack, StkDemand demand, StkPlace except)
{
    if (stack->tower.layers == 0)
        return STK_YES;
    int answers[STK_YES + 1] = {0};
    for (int layer = 1; layer < stack->full_layer; layer++) {
        for (int slot = 1; slot <= STK_SLOTS; slot++) {
            const StkSlot *here = &stack->tower.slots[layer - 1][slot - 1];
            if (here->filled && (layer != except.layer || slot != except.slot))
                answers[stk_demand_fits_guess(demand, &here->guess)]++;
        }
    }
    if (answers[STK_YES] > stack->untraced)
        return STK_YES;
    return answers[STK_YES] + answers[STK_MAYBE] > 0 ? STK_MAYBE : STK_NO;
}

StkReason stk_stack_check(const StkStack *stack, const StkMove *move)
{
    int top = stack->tower.layers;
    if (top == 0)
        return STK_REASON_NONE;
    if (is_known(move->from) && move->from.layer >= stack->full_layer) {
        /* A misplaced move can only hide a full layer above the one that was robbed. */
        bool sure = move->sure && stack->doubtful_layer <= move->from.layer;
        return sure ? STK_REASON_TOO_HIGH : STK_REASON_PLACE_UNSURE;
    }
    if (move->to.layer > top && !is_full(&stack->tower, top)) {
        bool sure = move->sure && stack->doubtful_layer < stack->full_layer;
        return sure ? STK_REASON_LAYER_NOT_FULL : STK_REASON_PLACE_UNSURE;
    }
    return STK_REASON_NONE;
}

/* Where a block is taken to lie when nobody saw where it went. */
static StkPlace first_free_on_top(const StkTower *tower)
{
    for (int slot = 1; slot <= STK_SLOTS; slot++)
        if (!tower->slots[tower->layers - 1][slot - 1].filled)
            return (StkPlace){tower->layers, slot};
    return (StkPlace){tower->layers + 1, 1};
}

void stk_stack_apply(StkStack *stack, const StkMove *move)
{
    StkTower *tower = &stack->tower;
    if (tower->layers == 0)
        return;
    if (is_known(move->from))
        tower->slots[move->from.layer - 1][move->from.slot - 1].filled = false;
    if (!is_known(move->from) || (move->guess.sure && !move->sure))
        stack->untraced++;

    StkPlace to = is_known(move->to) ? move->to : first_free_on_top(tower);
    if (to.layer > STK_MAX_LAYERS)
        return;
    tower->slots[to.layer - 1][to.slot - 1] = (StkSlot){true, move->guess};
    if (to.layer > tower->layers)
        tower->layers = to.layer;
    if (to.layer > stack->full_layer && is_full(tower, to.layer))
        stack->full_layer = to.layer;
    if ((!move->sure || !is_known(move->to)) && to.layer > stack->doubtful_layer)
        stack->doubtful_layer = to.layer;
}

#include "vision/moves/inventory.h"

#include <stddef.h>

bool stk_place_equal(StkPlace a, StkPlace b)
{
    return a.layer == b.layer && a.slot == b.slot;
}

StkKnownBlock *stk_inventory_add(StkInventory *inventory, StkPlace place,
                                 const StkEvidence *evidence)
{
    if (inventory->count == STK_MOST_BLOCKS)
        return NULL;
    StkKnownBlock *block = &inventory->blocks[inventory->count++];
    *block = (StkKnownBlock){.place = place, .opening = place};
    stk_known_block_look(block, evidence);
    return block;
}

int stk_inventory_find(const StkInventory *inventory, StkPlace place)
{
    for (int i = 0; i < inventory->count; i++)
        if (stk_place_equal(inventory->blocks[i].place, place))
            return i;
    return -1;
}

int stk_inventory_layers(const StkInventory *inventory)
{
    int layers = 0;
    for (int i = 0; i < inventory->count; i++)
        if (inventory->blocks[i].place.layer > layers)
            layers = inventory->blocks[i].place.layer;
    return layers;
}

int stk_inventory_in_layer(const StkInventory *inventory, int layer)
{
    int count = 0;
    for (int i = 0; i < inventory->count; i++)
        count += inventory->blocks[i].place.layer == layer;
    return count;
}

void stk_inventory_tower(const StkInventory *inventory, bool opening, StkTower *tower)
{
    *tower = (StkTower){0};
    for (int i = 0; i < inventory->count; i++) {
        const StkKnownBlock *block = &inventory->blocks[i];
        StkPlace place = opening ? block->opening : block->place;
        if (place.layer == 0)
            continue;
        tower->slots[place.layer - 1][place.slot - 1] = (StkSlot){true, block->guess};
        if (place.layer > tower->layers)
            tower->layers = place.layer;
    }
}

StkEvidence stk_known_block_evidence(const StkKnownBlock *block)
{
    return stk_evidence_join(&block->earlier, &block->here.mean);
}

bool stk_known_block_look(StkKnownBlock *block, const StkEvidence *evidence)
{
    StkGuess before = block->guess;
    block->presumed = false;
    stk_evidence_pool_add(&block->here, evidence);
    StkEvidence all = stk_known_block_evidence(block);
    block->guess = stk_evidence_guess(&all);
    return !stk_block_equal(before.block, block->guess.block) || before.sure != block->guess.sure ||
           before.colour_sure != block->guess.colour_sure;
}

void stk_known_block_move(StkKnownBlock *block, StkPlace place, const StkEvidence *evidence)
{
    *block = (StkKnownBlock){
        .place = place, .opening = block->opening, .earlier = stk_known_block_evidence(block)};
    stk_known_block_look(block, evidence);
}

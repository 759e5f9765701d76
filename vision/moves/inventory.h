/* Every block of a game: where it is, where it started, and all the evidence on what it is. */
#ifndef STACKO_VISION_MOVES_INVENTORY_H
#define STACKO_VISION_MOVES_INVENTORY_H

#include "vision/classify/evidence.h"

enum {
    STK_MOST_BLOCKS = STK_MAX_LAYERS * STK_SLOTS
};

/* Places count from 1 here, as they do in observations. */
typedef struct {
    StkPlace place;      /* layer 0: it is no longer in the tower */
    StkPlace opening;    /* layer 0: it was not seen in the opening tower */
    StkEvidence earlier; /* from the places where it lay before */
    StkEvidencePool here;
    StkGuess guess;
    float usual_slide;
    bool presumed; /* never seen, but it has to be there */
    bool reminded; /* that it sticks out */
} StkKnownBlock;

typedef struct {
    StkKnownBlock blocks[STK_MOST_BLOCKS];
    int count;
} StkInventory;

bool stk_place_equal(StkPlace a, StkPlace b);

/* Returns NULL when there is no room. */
StkKnownBlock *stk_inventory_add(StkInventory *inventory, StkPlace place,
                                 const StkEvidence *evidence);

/* The index of the block at `place`, or -1. */
int stk_inventory_find(const StkInventory *inventory, StkPlace place);

int stk_inventory_layers(const StkInventory *inventory);
int stk_inventory_in_layer(const StkInventory *inventory, int layer);

/* The tower now, or with `opening`, as the game began. */
void stk_inventory_tower(const StkInventory *inventory, bool opening, StkTower *tower);

StkEvidence stk_known_block_evidence(const StkKnownBlock *block);

/* Adds a look at the block. Returns whether its reading, or how sure that is, has changed. */
bool stk_known_block_look(StkKnownBlock *block, const StkEvidence *evidence);

/* The block now lies at `place`, where it looks like `evidence`. */
void stk_known_block_move(StkKnownBlock *block, StkPlace place, const StkEvidence *evidence);

#endif

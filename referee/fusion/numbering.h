/* Relates one camera's layer and slot numbers to another's. A camera that sees the far ends of a
 * layer counts its slots the other way, and one that misses the foot counts from a higher layer. */
#ifndef STACKO_REFEREE_FUSION_NUMBERING_H
#define STACKO_REFEREE_FUSION_NUMBERING_H

#include "rules/block.h"

typedef struct {
    int offset;   /* added to the camera's layers */
    int sense[2]; /* in even and odd layers, after that: 1 alike, -1 reversed, 0 not known */
} StkNumbering;

#define STK_SAME_NUMBERING ((StkNumbering){0, {1, 1}})

typedef enum {
    STK_TOWERS_UNTOLD, /* too little of them was read */
    STK_TOWERS_SAME,
    STK_TOWERS_DIFFERENT,
} StkLikeness;

/* Finds how `tower` is numbered against `known`. Either may have been played on. */
StkLikeness stk_compare_towers(const StkTower *tower, const StkTower *known,
                               StkNumbering *numbering);

/* Whether enough colours were read in the layers of that parity to tell their ends apart. */
bool stk_tower_shows_layers(const StkTower *tower, int parity);

/* The slot is 0 where the sense is not known. */
StkPlace stk_renumber_place(StkNumbering numbering, StkPlace place);

/* Where the sense is not known, and below the camera's foot, blocks are there but unread. */
StkTower stk_renumber_tower(StkNumbering numbering, const StkTower *tower);

#endif

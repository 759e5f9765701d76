#include "rules/block.h"

#include <stddef.h>

const char *stk_colour_name(StkColour colour)
{
    static const char *const names[] = {"red", "blue", "green", "yellow", "purple"};
    return colour >= 0 && colour < STK_COLOUR_COUNT ? names[colour] : NULL;
}

const char *stk_face_name(StkFace face)
{
    static const char *const names[] = {"1", "2", "3", "4", "skip", "reverse", "draw2", "wild"};
    return face >= 0 && face < STK_FACE_COUNT ? names[face] : NULL;
}

bool stk_block_equal(StkBlock a, StkBlock b)
{
    return a.colour == b.colour && a.face == b.face;
}

bool stk_tower_is_played(const StkTower *tower)
{
    for (int layer = 0; tower && layer < tower->layers - 1; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (!tower->slots[layer][slot].filled)
                return true;
    return false;
}

int stk_tower_blocks(const StkTower *tower)
{
    int count = 0;
    for (int layer = 0; tower && layer < tower->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            count += tower->slots[layer][slot].filled;
    return count;
}

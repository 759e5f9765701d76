#include "referee/json/balance_json.h"

#include <math.h>

static json_t *widths_json(float widths)
{
    return json_real(round(100.0 * widths) / 100);
}

json_t *stk_balance_json(const StkBalance *balance)
{
    if (!balance->weakest)
        return json_null();
    json_t *margins = json_array();
    for (int layer = 0; layer < balance->count; layer++)
        json_array_append_new(margins, widths_json(balance->margins[layer]));
    float least = balance->margins[balance->weakest - 1];
    return json_pack("{s:o, s:i, s:b, s:o}", "margin", widths_json(least), "layer",
                     balance->weakest, "near_limit", least < STK_NEAR_LIMIT, "margins", margins);
}

void stk_json_add_spare(json_t *json, const StkTower *tower, const StkTowerPose *pose)
{
    for (int layer = 1; layer <= tower->layers; layer++) {
        for (int slot = 1; slot <= STK_SLOTS; slot++) {
            json_t *block = json_array_get(json_array_get(json, layer - 1), slot - 1);
            if (json_is_object(block))
                json_object_set_new(
                    block, "spare",
                    json_boolean(stk_tower_can_spare(tower, pose, (StkPlace){layer, slot})));
        }
    }
}

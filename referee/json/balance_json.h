/* A tower's statics as JSON. */
#ifndef STACKO_REFEREE_JSON_BALANCE_JSON_H
#define STACKO_REFEREE_JSON_BALANCE_JSON_H

#include <jansson.h>

#include "vision/balance.h"

/* {"margins": from layer 1, "margin": the least, "layer": its layer, "near_limit"}, or null for a
 * tower in which nothing carries weight. A new reference. */
json_t *stk_balance_json(const StkBalance *balance);

/* Gives "spare" to each block of `json`, which is `tower` as stk_tower_to_json() made it. */
void stk_json_add_spare(json_t *json, const StkTower *tower, const StkTowerPose *pose);

#endif

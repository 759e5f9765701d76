/* An arm as the record keeps it: {"bearing", "spread", "sleeve": [r, g, b], "skin": [r, g, b]}. */
#ifndef STACKO_REFEREE_NOTATION_ARM_JSON_H
#define STACKO_REFEREE_NOTATION_ARM_JSON_H

#include <jansson.h>

#include "vision/observation.h"

/* A new reference, or NULL for an arm that was not seen. */
json_t *stk_arm_to_json(const StkArm *arm);

/* Anything that is no arm, NULL too, gives one that was not seen. */
StkArm stk_arm_from_json(const json_t *json);

#endif

#include "referee/notation/arm_json.h"

#include <math.h>

/* No angle in degrees is larger, and no channel of a colour. */
static const double LARGEST_NUMBER = 1e5;

static json_t *rounded(float number, double steps)
{
    return json_real(round(number * steps) / steps);
}

static json_t *rgb_to_json(StkRgb colour)
{
    return json_pack("[o, o, o]", rounded(colour.r, 1000), rounded(colour.g, 1000),
                     rounded(colour.b, 1000));
}

json_t *stk_arm_to_json(const StkArm *arm)
{
    if (!arm->seen)
        return NULL;
    return json_pack("{s:o, s:o, s:o, s:o}", "bearing", rounded(arm->bearing, 10), "spread",
                     rounded(arm->spread, 10), "sleeve", rgb_to_json(arm->sleeve), "skin",
                     rgb_to_json(arm->skin));
}

static bool read_number(const json_t *json, float *number)
{
    if (!json_is_number(json) || fabs(json_number_value(json)) > LARGEST_NUMBER)
        return false;
    *number = (float)json_number_value(json);
    return true;
}

static bool read_rgb(const json_t *json, StkRgb *colour)
{
    return read_number(json_array_get(json, 0), &colour->r) &&
           read_number(json_array_get(json, 1), &colour->g) &&
           read_number(json_array_get(json, 2), &colour->b);
}

StkArm stk_arm_from_json(const json_t *json)
{
    StkArm arm = {.seen = true};
    bool is_whole = read_number(json_object_get(json, "bearing"), &arm.bearing) &&
                    read_number(json_object_get(json, "spread"), &arm.spread) && arm.spread >= 0 &&
                    read_rgb(json_object_get(json, "sleeve"), &arm.sleeve) &&
                    read_rgb(json_object_get(json, "skin"), &arm.skin);
    return is_whole ? arm : (StkArm){0};
}

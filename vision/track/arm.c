#include "vision/track/arm.h"

StkArmLook stk_trace_arm(const StkSegments *segments, int span, bool mirrored)
{
    const float region_area = stk_square((float)span / STK_SEGMENT_SIDE);
    StkArmLook look = {0};
    float hand_area = 0;
    for (const StkRegion *region = segments->regions;
         region < segments->regions + STK_SEGMENT_REGIONS; region++) {
        float hand = region->maps[STK_MAP_HAND] * region_area;
        float sleeve = region->maps[STK_MAP_SLEEVE] * region_area;
        hand_area += hand;
        look.sleeve_area += sleeve;
        look.arm_area += hand + sleeve / 2;
        look.bearing = stk_add(look.bearing, stk_scale(region->bearing, hand + sleeve / 2));
        if (hand > 0)
            look.skin = stk_rgb_mix(look.skin, region->skin, hand / hand_area);
        if (sleeve > 0)
            look.sleeve = stk_rgb_mix(look.sleeve, region->sleeve, sleeve / look.sleeve_area);
    }
    if (look.arm_area > 0)
        look.bearing = stk_scale(look.bearing, 1 / look.arm_area);
    if (mirrored)
        look.bearing.y = -look.bearing.y;
    return look;
}

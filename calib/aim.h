/* Measures how well the camera is placed and the tower lit. */
#ifndef STACKO_CALIB_AIM_H
#define STACKO_CALIB_AIM_H

#include "vision/reading.h"

/* In the order in which they are best put right. */
typedef enum {
    STK_AIM_NO_TOWER,
    STK_AIM_NO_COLOUR,
    STK_AIM_TOO_DARK,
    STK_AIM_TOO_FAR,
    STK_AIM_TOO_STEEP,
    STK_AIM_OFF_CORNER,
    STK_AIM_BASE_CUT_OFF,
    STK_AIM_NO_ROOM,
    STK_AIM_BLURRED,
    STK_AIM_GLARE,
    STK_AIM_FEW_BLOCKS, /* in plain view, to calibrate from */
    STK_AIM_FAULT_COUNT,
} StkAimFault;

typedef struct {
    StkReadStatus status;
    bool faults[STK_AIM_FAULT_COUNT];
    /* The rest is measured only when the status is STK_READ_OK. */
    float end_pixels; /* the height of a block's end */
    float elevation;  /* these two as in StkReading */
    float off_corner;
    float room;       /* layers that fit between the top of the tower and that of the picture */
    bool fits;        /* the grown tower would, if the camera were only tilted */
    float blur;       /* the width of the ink's edges, as a share of an end's height */
    float brightness; /* of the print on the darker side, 0 to 1 */
    float glare;      /* on the worse side: 0 for deep colours, 1 for plastic as white as the ink */
    StkSide glare_side;
} StkAim;

/* `status` and `reading` are what vision made of `frame`; `reading` may be NULL without a tower.
 * It takes a millisecond or two. */
StkAim stk_aim_measure(const StkFrame *frame, StkReadStatus status, const StkReading *reading);

/* What can be said from `status` alone. */
StkAim stk_aim_unmeasured(StkReadStatus status);

/* The name used in JSON, such as "too_far". */
const char *stk_aim_fault_name(StkAimFault fault);

#endif

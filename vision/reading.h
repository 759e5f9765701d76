/* Finds the tower in one picture and reads it. */
#ifndef STACKO_VISION_READING_H
#define STACKO_VISION_READING_H

#include "rules/block.h"
#include "vision/balance.h"
#include "vision/frame.h"
#include "vision/geometry.h"
#include "vision/options.h"

typedef enum {
    STK_READ_OK,
    STK_READ_NO_TOWER,
    STK_READ_NO_COLOUR,     /* the picture is grey */
    STK_READ_TOO_SMALL,     /* the picture, or the tower in it, has too few pixels */
    STK_READ_NOT_AT_CORNER, /* block ends, but on one side only */
    STK_READ_FROM_ABOVE,    /* the top of a tower, and no ends */
    STK_READ_NO_MEMORY,
} StkReadStatus;

typedef struct {
    StkTower tower;
    /* Where each slot's end is in the picture; for a gap, where it would be. */
    StkQuad ends[STK_MAX_LAYERS][STK_SLOTS];
    StkQuad outline;    /* around the two visible sides; from above, around the top */
    StkSide first_side; /* the side that shows the ends of layer 1 */
    float elevation;    /* degrees by which the camera looks down on the tower's middle */
    float off_corner;   /* degrees from the corner; positive shows more of the right side */
    float lean;         /* the top's sideways offset from the base, in block widths */
    bool mirrored;      /* the picture is; slots count as they do on the table */
    bool unfamiliar_print;
    bool coloured_light; /* so strongly that colours stay unsure without a profile for it */
} StkReading;

/* Fills `reading` when it returns STK_READ_OK. `options` may be NULL; with no `reading`, or a frame
 * that is not usable, it returns STK_READ_NO_TOWER. Thread-safe. */
StkReadStatus stk_read_tower(const StkFrame *frame, const StkVisionOptions *options,
                             StkReading *reading);

/* The same, and fills `pose` too, which may be NULL. */
StkReadStatus stk_read_tower_and_pose(const StkFrame *frame, const StkVisionOptions *options,
                                      StkReading *reading, StkTowerPose *pose);

#endif

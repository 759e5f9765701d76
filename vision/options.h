/* What a caller may tell vision. All of it is optional: zero-initialise for the defaults. */
#ifndef STACKO_VISION_OPTIONS_H
#define STACKO_VISION_OPTIONS_H

#include "vision/frame.h"
#include "vision/geometry.h"
#include "vision/profile.h"

/* A way to see why. Either callback may be NULL; both run on the caller's thread. */
typedef struct {
    /* Packed RGB, 3 bytes a pixel, valid during the call. `stage` is fit for a file name. */
    void (*picture)(void *user, const char *stage, const StkFrame *picture);
    /* CPU time of one run of a stage. */
    void (*timing)(void *user, const char *stage, double seconds);
    void *user;
} StkTrace;

typedef struct {
    const StkProfile *profile;
    StkTrace trace;
    StkBox hint; /* where the user says that the tower is; ignored when empty */
} StkVisionOptions;

#endif

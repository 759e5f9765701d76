/* Finds the cameras that are plugged in. */
#ifndef STACKO_PIPELINES_LIVE_CAMERAS_H
#define STACKO_PIPELINES_LIVE_CAMERAS_H

#include "pipelines/live/source.h"

typedef struct {
    char *source; /* what to give as SOURCE */
    char *name;
} StkCameraDevice;

/* The StkCameraDevice of one kind: STK_SOURCE_LIBCAMERA or STK_SOURCE_V4L2. Empty when there is
 * none, or when the GStreamer plug-in for that kind is not installed. */
GPtrArray *stk_cameras_find(StkSourceKind kind);

/* Those of both kinds, each once. */
GPtrArray *stk_cameras_find_all(void);

/* Keeps libcamera's log off the terminal, unless the user has asked for it. Call it before any
 * thread starts, because it sets the environment. */
void stk_cameras_hush(void);

#endif

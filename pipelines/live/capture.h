/* Keeps frames coming from a live source: opens it, watches over it, and opens it again. */
#ifndef STACKO_PIPELINES_LIVE_CAPTURE_H
#define STACKO_PIPELINES_LIVE_CAPTURE_H

#include "pipelines/live/health.h"
#include "pipelines/live/intake.h"

typedef struct {
    StkFrameFunc frame;
    /* Runs on the capture's thread, once for each change. `detail` is GStreamer's own word on a
     * fault, with no password in it, or NULL. */
    void (*health)(void *user, StkHealth health, const char *detail);
    void *user;
    double stall_seconds; /* how long a source may be silent; 0 for the default */
} StkCaptureOptions;

typedef struct StkCapture StkCapture;

/* Starts at once, and borrows `source`. A file is played once; all else is retried for ever. */
StkCapture *stk_capture_start(const StkSource *source, const StkCaptureOptions *options);

/* No callback runs after this returns. */
void stk_capture_free(StkCapture *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkCapture, stk_capture_free)

/* A reference to the source element that is giving frames (libcamerasrc, v4l2src, …), for setting
 * its controls, or NULL. Each STK_HEALTH_RUNNING brings a new element. */
GstElement *stk_capture_camera(StkCapture *capture);

#endif

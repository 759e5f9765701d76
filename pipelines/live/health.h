/* How a live source is doing, in terms that tell the players what to do about it. */
#ifndef STACKO_PIPELINES_LIVE_HEALTH_H
#define STACKO_PIPELINES_LIVE_HEALTH_H

#include "pipelines/live/source.h"

typedef enum {
    STK_HEALTH_STARTING,
    STK_HEALTH_RUNNING,
    STK_HEALTH_MISSING, /* never there, or unplugged */
    STK_HEALTH_BUSY,
    STK_HEALTH_DENIED,
    STK_HEALTH_UNREACHABLE,
    STK_HEALTH_STALLED, /* no error, and no frames either */
    STK_HEALTH_ENDED,   /* a stream has; it may come back */
    STK_HEALTH_FAILED,
    STK_HEALTH_FINISHED, /* a file has been played; nothing follows */
    STK_HEALTH_AWAITED,  /* no phone has sent a picture yet */
    STK_HEALTH_SILENT,   /* the phone has stopped sending */
    STK_HEALTH_COUNT,
} StkHealth;

/* The name used in JSON, such as "stalled". */
const char *stk_health_name(StkHealth health);

/* What a GStreamer error from `source` comes to. `debug` is the error's debug text, or NULL. */
StkHealth stk_health_from_error(const StkSource *source, const GError *error, const char *debug);

#endif

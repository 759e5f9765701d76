/* `--debug DIR`: a numbered picture of each stage of vision, and the time that each stage took. */
#ifndef STACKO_APP_RECORDING_DEBUG_H
#define STACKO_APP_RECORDING_DEBUG_H

#include <glib.h>

#include "vision/options.h"

/* The GOptionEntry for a command; `folder` points to a string. */
#define STK_DEBUG_OPTION(folder)                                                                   \
    {                                                                                              \
        "debug", 0, 0, G_OPTION_ARG_FILENAME, folder,                                              \
            "Save a picture of each stage of vision, and the timings", "DIR"                       \
    }

typedef struct StkDebug StkDebug;

/* Makes the folder if need be. Numbers go on from the highest there, so no picture is replaced. */
StkDebug *stk_debug_new(const char *folder, GError **error);

/* For one thread at a time. With NULL, a trace that does nothing. */
StkTrace stk_debug_trace(StkDebug *debug);

/* Writes the timings, and warns if anything could not be written. */
void stk_debug_free(StkDebug *debug);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkDebug, stk_debug_free)

#endif

/* The program's own errors. A message is one line that names the cause and what to do. */
#ifndef STACKO_REFEREE_ERROR_H
#define STACKO_REFEREE_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define STK_ERROR (g_quark_from_static_string("stacko-error"))

/* Each code is also the exit status. */
typedef enum {
    STK_ERROR_INPUT = 1,
    STK_ERROR_USAGE = 2,
} StkErrorCode;

/* Set `error` and give false, so that a check can end in `return STK_BAD_INPUT(error, ...)`. */
#define STK_BAD_INPUT(error, ...)                                                                  \
    (g_set_error(error, STK_ERROR, STK_ERROR_INPUT, __VA_ARGS__), false)
#define STK_BAD_USAGE(error, ...)                                                                  \
    (g_set_error(error, STK_ERROR, STK_ERROR_USAGE, __VA_ARGS__), false)

#endif

/* The program's own errors. A message is one line that names the cause and what to do. */
#ifndef STACKO_APP_ERROR_H
#define STACKO_APP_ERROR_H

#include <glib.h>

#define STK_ERROR (g_quark_from_static_string("stacko-error"))

/* Each code is also the exit status. */
typedef enum {
    STK_ERROR_INPUT = 1,
    STK_ERROR_USAGE = 2,
} StkErrorCode;

#endif

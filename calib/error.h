/* Calibration's errors. A message is one line that names the cause and what to do. */
#ifndef STACKO_CALIB_ERROR_H
#define STACKO_CALIB_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define STK_CALIB_ERROR (g_quark_from_static_string("stacko-calib-error"))

typedef enum {
    STK_CALIB_ERROR_NO_TOWER,
    STK_CALIB_ERROR_COLOUR_MISSING,
    STK_CALIB_ERROR_COLOURS_ALIKE,
    STK_CALIB_ERROR_LABELS,
    STK_CALIB_ERROR_DAMAGED,
    STK_CALIB_ERROR_NEWER,
    STK_CALIB_ERROR_WRITE,
    STK_CALIB_ERROR_NO_PICTURE,
} StkCalibError;

/* Sets `error` and gives false, so that a check can end in `return STK_CALIB_FAIL(...)`. */
#define STK_CALIB_FAIL(error, code, ...)                                                           \
    (g_set_error(error, STK_CALIB_ERROR, STK_CALIB_ERROR_##code, __VA_ARGS__), false)

#endif

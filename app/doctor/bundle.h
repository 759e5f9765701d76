/* The file for a bug report: JSON, so that its sender can read all that it gives away. It is built
 * from named facts alone, and never from the table key, a record or the environment. */
#ifndef STACKO_APP_DOCTOR_BUNDLE_H
#define STACKO_APP_DOCTOR_BUNDLE_H

#include <gst/gst.h>
#include <jansson.h>
#include <stdbool.h>

/* Under the XDG state directory, which this makes. */
char *stk_bundle_default_path(void);

/* `picture` may be NULL. */
bool stk_bundle_write(const char *path, json_t *checks, GstSample *picture, GError **error);

#endif

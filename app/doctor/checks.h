/* The doctor's checks. GStreamer must be running. None of them changes anything. */
#ifndef STACKO_APP_DOCTOR_CHECKS_H
#define STACKO_APP_DOCTOR_CHECKS_H

#include <gst/gst.h>
#include <stdbool.h>

#include "app/doctor/finding.h"

/* `source` is as for `stacko live`, and may be NULL. `frame` gets one of its frames, if any came.
 */
StkFinding stk_check_camera(const char *source, GstSample **frame);

StkFinding stk_check_plugins(void);
StkFinding stk_check_permissions(void);
StkFinding stk_check_port(int port);
StkFinding stk_check_speaker(void);
StkFinding stk_check_clock(void);

/* Referees the start of the sample game. */
StkFinding stk_check_speed(void);

#endif

/* What one of the doctor's checks found. */
#ifndef STACKO_APP_DOCTOR_FINDING_H
#define STACKO_APP_DOCTOR_FINDING_H

#include <glib.h>

typedef enum {
    STK_FINDING_OK,
    STK_FINDING_WARNING, /* a game can be played, but with less */
    STK_FINDING_FAILED,
} StkFindingStatus;

typedef struct {
    StkFindingStatus status;
    char *text;
    char *remedy; /* NULL when all is well */
} StkFinding;

StkFinding stk_finding(StkFindingStatus status, const char *remedy, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void stk_finding_clear(StkFinding *finding);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StkFinding, stk_finding_clear)

#endif

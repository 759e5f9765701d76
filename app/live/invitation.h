/* Tells the players in the terminal how to open the page. */
#ifndef STACKO_APP_LIVE_INVITATION_H
#define STACKO_APP_LIVE_INVITATION_H

#include <stdio.h>

#include "referee/text/text.h"

/* The link; for a `shared` table, under its QR code. */
void stk_print_invitation(FILE *stream, const char *link, bool shared, StkLang lang);

/* The link to the page, and under its QR code, the one that makes a phone the camera. */
void stk_print_camera_invitation(FILE *stream, const char *link, const char *camera_link,
                                 StkLang lang);

void stk_print_spectator_invitation(FILE *stream, const char *link, StkLang lang);

#endif

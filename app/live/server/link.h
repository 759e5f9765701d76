/* The link that opens a shared table, as text and as a QR code. */
#ifndef STACKO_APP_LIVE_SERVER_LINK_H
#define STACKO_APP_LIVE_SERVER_LINK_H

#include "app/live/server/key.h"

/* This machine's address on the home network; its mDNS name while it has none. */
char *stk_link_host(void);

char *stk_link_new(const StkTableKey *table);

/* The link to `path`, such as "/watch", with the spectators' key. */
char *stk_link_for_spectators(const StkTableKey *table, const char *path);

/* Lines of half-block characters. With `colour` they are white on black whatever the terminal's
 * own colours are; without, they suit a dark terminal. */
char *stk_link_qr_text(const char *link, gboolean colour);

char *stk_link_qr_svg(const char *link);

#endif

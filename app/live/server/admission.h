/* Applies the guard and the cap on bodies to a request whose headers have just arrived. */
#ifndef STACKO_APP_LIVE_SERVER_ADMISSION_H
#define STACKO_APP_LIVE_SERVER_ADMISSION_H

#include <libsoup/soup.h>

/* Returns whether the request may go on. If not, it has been answered, and its body will be thrown
 * away as it comes. `key` is NULL when the server is not shared. */
gboolean stk_admit(SoupServerMessage *message, const char *key);

#endif

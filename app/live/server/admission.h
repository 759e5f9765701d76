/* Applies the guard and the cap on bodies to a request whose headers have just arrived. */
#ifndef STACKO_APP_LIVE_SERVER_ADMISSION_H
#define STACKO_APP_LIVE_SERVER_ADMISSION_H

#include <libsoup/soup.h>

typedef struct {
    const char *key;      /* NULL when the server is not shared */
    gboolean secure;      /* these two as in StkCredentials */
    GTlsCertificate *own; /* may be NULL */
    goffset max_body_bytes;
    gboolean open_to_spectators;
} StkTerms;

/* Returns whether the request may go on. If not, it has been answered, and its body will be thrown
 * away as it comes. */
gboolean stk_admit(SoupServerMessage *message, const StkTerms *terms);

/* Whether `message` was admitted by the spectators' key. */
gboolean stk_is_spectator(SoupServerMessage *message);

/* Has the browser that sent `message` show `key` from now on. */
void stk_remember_key(SoupServerMessage *message, const char *key);

#endif

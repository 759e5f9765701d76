/* Decides who may talk to the server. A camera in a home must not be open to the web pages that the
 * family visits, nor to whoever else is on the Wi-Fi. */
#ifndef STACKO_APP_LIVE_SERVER_GUARD_H
#define STACKO_APP_LIVE_SERVER_GUARD_H

#include <gio/gio.h>

#define STK_KEY_COOKIE "stacko_key"
/* Apart, so that a player who tries the spectators' link stays a player. */
#define STK_SPECTATOR_COOKIE "stacko_spectator"

/* What a request shows of itself. Any of the texts may be NULL. */
typedef struct {
    const char *host; /* these four are the headers of those names */
    const char *origin;
    const char *cookie;
    const char *authorization;
    const char *query_key;
    GInetAddress *local_address; /* on which the request came in */
    gboolean secure;             /* it came over HTTPS */
    GTlsCertificate *own;        /* the user's certificate, whose names are the table's too */
} StkCredentials;

typedef enum {
    STK_ADMITTED,
    STK_ADMITTED_TO_WATCH,
    STK_FOREIGN_HOST,
    STK_FOREIGN_ORIGIN,
    STK_WRONG_KEY,
} StkAdmission;

/* `key` is NULL when the server is not shared, and asks for none. */
StkAdmission stk_guard_check(const StkCredentials *credentials, const char *key);

#endif

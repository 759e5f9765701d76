/* A connection, lent to libsoup for one request. libsoup closes every connection that it was handed
 * as soon as it has answered, which under TLS would cost a handshake for each picture. */
#ifndef STACKO_APP_LIVE_SERVER_LEASE_H
#define STACKO_APP_LIVE_SERVER_LEASE_H

#include <gio/gio.h>

G_DECLARE_FINAL_TYPE(StkLease, stk_lease, STK, LEASE, GIOStream)

/* Reads and writes `connection`, which runs over `socket`. Closing the lease hangs up, and never
 * waits for the client, as closing a TLS connection would. */
StkLease *stk_lease_new(GIOStream *connection, GSocket *socket);

/* From now on, closing the lease leaves the connection open. */
void stk_lease_keep_connection(StkLease *lease);

#endif

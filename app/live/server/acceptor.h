/* Accepts connections for libsoup, which would take any number and wait on each for ever. */
#ifndef STACKO_APP_LIVE_SERVER_ACCEPTOR_H
#define STACKO_APP_LIVE_SERVER_ACCEPTOR_H

#include <libsoup/soup.h>

enum {
    STK_MAX_CONNECTIONS = 256, /* a browser opens up to six */
};

typedef struct StkAcceptor StkAcceptor;

/* Listens on loopback, or with `share` on every IPv4 address. `port` 0 takes any free one. */
StkAcceptor *stk_acceptor_open(SoupServer *soup, int port, gboolean share, GError **error);
void stk_acceptor_close(StkAcceptor *acceptor);

int stk_acceptor_port(const StkAcceptor *acceptor);

/* Hangs up on connections that take too long over their one request. Call it every second or so. */
void stk_acceptor_sweep(StkAcceptor *acceptor);

/* libsoup answers a refused request only once it has read and dropped the body. For a body too
 * long for that, this sends the status at once and hangs up. */
void stk_acceptor_cut_short(StkAcceptor *acceptor, SoupServerMessage *message);

/* Takes the connection of `message` away from libsoup and from the acceptor. The caller owns it. */
GIOStream *stk_acceptor_take(StkAcceptor *acceptor, SoupServerMessage *message);

#endif

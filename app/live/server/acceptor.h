/* Accepts connections for libsoup, which would take any number and wait on each for ever. HTTP and
 * HTTPS share one port, and are told apart by the first byte. */
#ifndef STACKO_APP_LIVE_SERVER_ACCEPTOR_H
#define STACKO_APP_LIVE_SERVER_ACCEPTOR_H

#include <libsoup/soup.h>

enum {
    STK_MAX_CONNECTIONS = 256, /* a browser opens up to six */
};

typedef struct StkAcceptor StkAcceptor;

/* Takes no connection before stk_acceptor_listen(). */
StkAcceptor *stk_acceptor_new(SoupServer *soup);
void stk_acceptor_free(StkAcceptor *acceptor);

/* Listens on loopback, or with `share` on every IPv4 address, in place of where it listened before.
 * `port` 0 takes any free one. Open connections go on. */
gboolean stk_acceptor_listen(StkAcceptor *acceptor, int port, gboolean share, GError **error);
int stk_acceptor_port(const StkAcceptor *acceptor);

/* Until it has a certificate, it hangs up on HTTPS. */
void stk_acceptor_set_certificate(StkAcceptor *acceptor, GTlsCertificate *certificate);

gboolean stk_acceptor_is_secure(const StkAcceptor *acceptor, SoupServerMessage *message);

/* Hangs up on connections that take too long over a request. Call it every second or so. */
void stk_acceptor_sweep(StkAcceptor *acceptor);

/* Starts that time again, for a long body that is still coming. */
void stk_acceptor_extend(StkAcceptor *acceptor, SoupServerMessage *message);

/* libsoup answers a refused request only once it has read and dropped the body. For a body too
 * long for that, this sends the status at once and hangs up. */
void stk_acceptor_cut_short(StkAcceptor *acceptor, SoupServerMessage *message);

/* Takes the connection of `message` away from libsoup and from the acceptor. The caller owns it. */
GIOStream *stk_acceptor_take(StkAcceptor *acceptor, SoupServerMessage *message);

#endif

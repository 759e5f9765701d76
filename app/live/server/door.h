/* Accepts connections for libsoup, which would take any number and wait on each for ever. */
#ifndef STACKO_APP_LIVE_SERVER_DOOR_H
#define STACKO_APP_LIVE_SERVER_DOOR_H

#include <libsoup/soup.h>

enum {
    STK_MAX_CONNECTIONS = 256, /* a browser opens up to six */
};

typedef struct StkDoor StkDoor;

/* Listens on loopback, or with `share` on every IPv4 address. `port` 0 takes any free one. */
StkDoor *stk_door_open(SoupServer *soup, int port, gboolean share, GError **error);
void stk_door_close(StkDoor *door);

int stk_door_port(const StkDoor *door);

/* Hangs up on connections that take too long over their one request. Call it every second or so. */
void stk_door_sweep(StkDoor *door);

/* libsoup answers a refused request only once it has read and dropped the body. For a body too
 * long for that, this sends the status at once and hangs up. */
void stk_door_cut_short(StkDoor *door, SoupServerMessage *message);

/* Takes the connection of `message` away from libsoup and from the door. The caller owns it. */
GIOStream *stk_door_take(StkDoor *door, SoupServerMessage *message);

#endif

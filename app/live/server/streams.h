/* Server-sent event streams. Writing never waits: a client that has stopped reading is dropped,
 * and a browser that was only slow connects again and is told the whole state. */
#ifndef STACKO_APP_LIVE_SERVER_STREAMS_H
#define STACKO_APP_LIVE_SERVER_STREAMS_H

#include <gio/gio.h>
#include <jansson.h>

enum {
    STK_MAX_STREAMS = 64,
};

typedef struct StkStreams StkStreams;

StkStreams *stk_streams_new(void);
void stk_streams_free(StkStreams *streams);

/* For one more, and `spare` others after it. */
gboolean stk_streams_have_room(StkStreams *streams, guint spare);

/* Takes over `connection`, answers its request, and sends it `first` as an event named `name`.
 * Later it gets the events of its `channel`. */
void stk_streams_add(StkStreams *streams, GIOStream *connection, int channel, const char *name,
                     const json_t *first);

gboolean stk_streams_have_listener(const StkStreams *streams, int channel);
void stk_streams_send(StkStreams *streams, int channel, const char *name, const json_t *data);

/* Sends every client a "ping" event, by which both ends notice a dead connection. */
void stk_streams_ping(StkStreams *streams);

void stk_streams_drop_all(StkStreams *streams);

#endif

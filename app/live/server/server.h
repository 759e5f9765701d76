/* The web server: guards every request, then hands it to its route. Knows nothing of the game.
 * All of it runs on the default main context. */
#ifndef STACKO_APP_LIVE_SERVER_SERVER_H
#define STACKO_APP_LIVE_SERVER_SERVER_H

#include "app/live/server/key.h"
#include "app/live/server/request.h"
#include "app/live/server/streams.h"

enum {
    STK_MAX_BODY_BYTES = 16 * 1024, /* ten names, or a tower's labels, are a fraction of this */
};

typedef struct {
    const char *method; /* a GET route answers HEAD too */
    const char *path;   /* '*' stands for any text */
    void (*handle)(const StkRequest *request);
} StkRoute;

typedef struct StkServer StkServer;

/* Listens on loopback. With `share` it listens on the network, and asks for the table key, which
 * it reads again whenever it is renewed. `port` 0 takes any free port. */
StkServer *stk_server_new(int port, gboolean share, GError **error);
void stk_server_free(StkServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkServer, stk_server_free)

/* Copies `routes`, but not their texts. */
void stk_server_add_routes(StkServer *server, const StkRoute *routes, size_t count, void *user);

/* The link that opens the page; it holds the key when the server is shared. */
char *stk_server_link(const StkServer *server);
gboolean stk_server_is_shared(const StkServer *server);

StkStreams *stk_server_streams(StkServer *server);

/* Answers `request` with an event stream, as stk_streams_add() does; or with 503 when full. */
void stk_server_open_stream(StkServer *server, const StkRequest *request, int channel,
                            const char *name, const json_t *first);

#endif

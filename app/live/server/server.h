/* The web server: guards every request, then hands it to its route. Knows nothing of the game.
 * All of it runs on the default main context. */
#ifndef STACKO_APP_LIVE_SERVER_SERVER_H
#define STACKO_APP_LIVE_SERVER_SERVER_H

#include "app/live/server/admission.h"
#include "app/live/server/key.h"
#include "app/live/server/refusal.h"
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

/* A POST whose body is not JSON, and has a cap of its own. Its request's `body` is NULL. */
typedef struct {
    const char *path;
    goffset max_bytes;
    /* Runs before the body comes, to refuse it or to take it chunk by chunk. May be NULL. */
    void (*begin)(const StkRequest *request);
    void (*handle)(const StkRequest *request);
} StkUploadRoute;

typedef struct StkServer StkServer;

/* Listens on loopback. With `share` it listens on the network, and asks for the table key, which
 * it reads again whenever it is renewed. `port` 0 takes any free port. */
StkServer *stk_server_new(int port, gboolean share, GError **error);
void stk_server_free(StkServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkServer, stk_server_free)

/* Copies `routes`, but not their texts. */
void stk_server_add_routes(StkServer *server, const StkRoute *routes, size_t count, void *user);

void stk_server_add_upload(StkServer *server, const StkUploadRoute *route, void *user);

/* The language for a client that asks for none; if `imposed`, it outranks the browser's. */
void stk_server_set_lang(StkServer *server, StkLang lang, gboolean imposed);

/* Spectators may GET the paths that `may_get` allows, and do nothing else. */
void stk_server_admit_spectators(StkServer *server,
                                 gboolean (*may_get)(void *user, const char *path), void *user);

/* The spectators' link to `path`; while the server is not shared, it is for this machine. */
char *stk_server_spectator_link(const StkServer *server, const char *path);

/* Shares a server that was not. The browser that sent `request` is given the key. */
gboolean stk_server_share(StkServer *server, const StkRequest *request, GError **error);

/* Serves HTTPS too, on the same port: under `own`, or if that is NULL, under the table's
 * self-signed certificate. Only the first call counts. */
gboolean stk_server_secure(StkServer *server, GTlsCertificate *own, GError **error);

/* The link that makes a phone the camera; the server is shared. Under a self-signed certificate it
 * is plain HTTP, so that the page can explain the browser's warning before it comes. */
char *stk_server_camera_link(const StkServer *server);

/* The link for a browser on this machine. */
char *stk_server_local_link(const StkServer *server);

/* The link that opens the page; it holds the key when the server is shared. */
char *stk_server_link(const StkServer *server);
gboolean stk_server_is_shared(const StkServer *server);

StkStreams *stk_server_streams(StkServer *server);

/* Answers `request` with an event stream, as stk_streams_add() does; or with 503 when full. */
void stk_server_open_stream(StkServer *server, const StkRequest *request, int channel,
                            const char *name, const json_t *first);

#endif

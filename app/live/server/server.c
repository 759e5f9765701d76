#include "app/live/server/server.h"

#include <string.h>

#include "app/live/server/acceptor.h"
#include "app/live/server/admission.h"
#include "app/live/server/link.h"

enum {
    PING_SECONDS = 5, /* the page gives up on a stream that has been silent for three of these */
};

typedef struct {
    StkRoute route;
    void *user;
} BoundRoute;

struct StkServer {
    SoupServer *soup;
    StkAcceptor *acceptor;
    StkStreams *streams;
    GArray *routes;
    gboolean shared;
    StkTableKey table;
    guint timer;
    unsigned seconds;
};

static void on_headers(SoupServerMessage *message, gpointer data)
{
    StkServer *server = data;
    if (!stk_admit(message, server->shared ? server->table.key : NULL))
        stk_acceptor_cut_short(server->acceptor, message);
}

static void on_request_started(SoupServer *soup, SoupServerMessage *message, gpointer server)
{
    (void)soup;
    g_signal_connect(message, "got-headers", G_CALLBACK(on_headers), server);
}

static json_t *parse_body(SoupServerMessage *message)
{
    const SoupMessageBody *body = soup_server_message_get_request_body(message);
    return body->length > 0 ? json_loadb(body->data, (size_t)body->length, 0, NULL) : json_object();
}

static void run_route(const BoundRoute *bound, StkRequest request)
{
    json_auto_t *body = parse_body(request.message);
    request.body = body;
    request.user = bound->user;
    if (json_is_object(body))
        bound->route.handle(&request);
    else
        stk_reply_error(request.message, SOUP_STATUS_BAD_REQUEST, "The body is not a JSON object.");
}

static void dispatch(SoupServer *soup, SoupServerMessage *message, const char *path,
                     GHashTable *query, gpointer data)
{
    (void)soup;
    const StkServer *server = data;
    const char *method = soup_server_message_get_method(message);
    if (g_str_equal(method, "HEAD"))
        method = "GET";

    const char *allowed = NULL;
    for (guint i = 0; i < server->routes->len; i++) {
        const BoundRoute *bound = &g_array_index(server->routes, BoundRoute, i);
        if (!g_pattern_match_simple(bound->route.path, path))
            continue;
        allowed = bound->route.method;
        if (g_str_equal(allowed, method)) {
            run_route(bound, (StkRequest){.message = message, .path = path, .query = query});
            return;
        }
    }
    if (!allowed) {
        stk_reply_error(message, SOUP_STATUS_NOT_FOUND, "There is no such route.");
        return;
    }
    soup_message_headers_replace(soup_server_message_get_response_headers(message), "Allow",
                                 allowed);
    stk_reply_error(message, SOUP_STATUS_METHOD_NOT_ALLOWED, "This route takes another method.");
}

/* `stacko link --renew` runs in another process, and must shut out those who are watching now. */
static void follow_key(StkServer *server)
{
    StkTableKey saved;
    if (!stk_key_read(&saved, NULL) || g_str_equal(saved.key, server->table.key))
        return;
    g_strlcpy(server->table.key, saved.key, sizeof server->table.key);
    stk_streams_drop_all(server->streams);
}

static gboolean on_second(gpointer data)
{
    StkServer *server = data;
    stk_acceptor_sweep(server->acceptor);
    if (server->shared)
        follow_key(server);
    if (++server->seconds % PING_SECONDS == 0)
        stk_streams_ping(server->streams);
    return G_SOURCE_CONTINUE;
}

StkServer *stk_server_new(int port, gboolean share, GError **error)
{
    g_autoptr(StkServer) server = g_new0(StkServer, 1);
    server->soup = soup_server_new(NULL, NULL);
    server->streams = stk_streams_new();
    server->routes = g_array_new(FALSE, FALSE, sizeof(BoundRoute));
    server->shared = share;
    soup_server_add_handler(server->soup, NULL, dispatch, server, NULL);
    g_signal_connect(server->soup, "request-started", G_CALLBACK(on_request_started), server);

    server->acceptor = stk_acceptor_open(server->soup, port, share, error);
    if (!server->acceptor)
        return NULL;
    server->table.port = stk_acceptor_port(server->acceptor);
    if (share && !stk_key_obtain(&server->table, FALSE, server->table.port, error))
        return NULL;
    server->timer = g_timeout_add_seconds(1, on_second, server);
    return g_steal_pointer(&server);
}

void stk_server_free(StkServer *server)
{
    if (!server)
        return;
    g_clear_handle_id(&server->timer, g_source_remove);
    soup_server_disconnect(server->soup);
    g_clear_pointer(&server->acceptor, stk_acceptor_close);
    g_object_unref(server->soup);
    stk_streams_free(server->streams);
    g_array_unref(server->routes);
    g_free(server);
}

void stk_server_add_routes(StkServer *server, const StkRoute *routes, size_t count, void *user)
{
    for (size_t i = 0; i < count; i++) {
        const BoundRoute bound = {routes[i], user};
        g_array_append_val(server->routes, bound);
    }
}

char *stk_server_link(const StkServer *server)
{
    return server->shared ? stk_link_new(&server->table)
                          : g_strdup_printf("http://127.0.0.1:%d/", server->table.port);
}

gboolean stk_server_is_shared(const StkServer *server)
{
    return server->shared;
}

StkStreams *stk_server_streams(StkServer *server)
{
    return server->streams;
}

void stk_server_open_stream(StkServer *server, const StkRequest *request, int channel,
                            const char *name, const json_t *first)
{
    if (!stk_streams_have_room(server->streams)) {
        stk_reply_error(request->message, SOUP_STATUS_SERVICE_UNAVAILABLE,
                        "Too many clients are watching. Close the page on another device.");
        return;
    }
    stk_streams_add(server->streams, stk_acceptor_take(server->acceptor, request->message), channel,
                    name, first);
}

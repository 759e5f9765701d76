#include "app/live/server/server.h"

#include <string.h>

#include "app/live/server/acceptor.h"
#include "app/live/server/certificate.h"
#include "app/live/server/link.h"

enum {
    PING_SECONDS = 5, /* the page gives up on a stream that has been silent for three of these */
    STREAMS_FOR_PLAYERS = 16, /* that no crowd of spectators can take */
};

typedef struct {
    StkRoute route;
    void *user;
    StkUploadRoute upload; /* its path is NULL for a route that takes JSON */
} BoundRoute;

struct StkServer {
    SoupServer *soup;
    StkAcceptor *acceptor;
    StkStreams *streams;
    GArray *routes;
    gboolean shared;
    gboolean secure;
    GTlsCertificate *own_certificate;
    StkTableKey table;
    StkLang lang;
    gboolean lang_imposed;
    gboolean (*spectators_may_get)(void *user, const char *path);
    void *spectators_user;
    guint timer;
    unsigned seconds;
};

static const BoundRoute *upload_of(const StkServer *server, SoupServerMessage *message)
{
    const char *path = g_uri_get_path(soup_server_message_get_uri(message));
    for (guint i = 0; i < server->routes->len; i++) {
        const BoundRoute *bound = &g_array_index(server->routes, BoundRoute, i);
        if (g_strcmp0(bound->upload.path, path) == 0 &&
            g_str_equal(soup_server_message_get_method(message), bound->route.method))
            return bound;
    }
    return NULL;
}

static void on_upload_chunk(SoupServerMessage *message, GBytes *chunk, gpointer acceptor)
{
    (void)chunk;
    if (soup_server_message_get_status(message) == SOUP_STATUS_NONE)
        stk_acceptor_extend(acceptor, message);
}

static void begin_upload(StkServer *server, const BoundRoute *bound, SoupServerMessage *message)
{
    const char *text = g_uri_get_query(soup_server_message_get_uri(message));
    g_autoptr(GHashTable) query = text ? soup_form_decode(text) : NULL;
    g_signal_connect(message, "got-chunk", G_CALLBACK(on_upload_chunk), server->acceptor);
    if (bound->upload.begin)
        bound->upload.begin(&(StkRequest){
            .message = message, .path = bound->upload.path, .query = query, .user = bound->user});
}

static gboolean is_open_to_spectators(const StkServer *server, SoupServerMessage *message)
{
    const char *method = soup_server_message_get_method(message);
    const char *path = g_uri_get_path(soup_server_message_get_uri(message));
    return (g_str_equal(method, "GET") || g_str_equal(method, "HEAD")) &&
           server->spectators_may_get && server->spectators_may_get(server->spectators_user, path);
}

static void on_headers(SoupServerMessage *message, gpointer data)
{
    StkServer *server = data;
    const BoundRoute *upload = upload_of(server, message);
    const StkTerms terms = {
        .key = server->shared ? server->table.key : NULL,
        .secure = stk_acceptor_is_secure(server->acceptor, message),
        .own = server->own_certificate,
        .max_body_bytes = upload ? upload->upload.max_bytes : STK_MAX_BODY_BYTES,
        .open_to_spectators = is_open_to_spectators(server, message),
    };
    stk_choose_lang(message, server->lang, server->lang_imposed);
    if (stk_admit(message, &terms) && upload)
        begin_upload(server, upload, message);
    if (soup_server_message_get_status(message) != SOUP_STATUS_NONE)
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
    json_auto_t *body = bound->upload.path ? NULL : parse_body(request.message);
    request.body = body;
    request.user = bound->user;
    if (bound->upload.path || json_is_object(body))
        bound->route.handle(&request);
    else
        stk_refuse(request.message, SOUP_STATUS_BAD_REQUEST, "http.not_json");
}

static void dispatch(SoupServer *soup, SoupServerMessage *message, const char *path,
                     GHashTable *query, gpointer data)
{
    (void)soup;
    const StkServer *server = data;
    const char *method = soup_server_message_get_method(message);
    if (g_str_equal(method, "HEAD"))
        method = "GET";

    /* The path is decoded by now, and may not be the one that was admitted. */
    if (stk_is_spectator(message) && !server->spectators_may_get(server->spectators_user, path)) {
        stk_refuse(message, SOUP_STATUS_FORBIDDEN, "http.spectator");
        return;
    }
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
        stk_refuse(message, SOUP_STATUS_NOT_FOUND, "http.not_found");
        return;
    }
    soup_message_headers_replace(soup_server_message_get_response_headers(message), "Allow",
                                 allowed);
    stk_refuse(message, SOUP_STATUS_METHOD_NOT_ALLOWED, "http.other_method");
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

    server->acceptor = stk_acceptor_new(server->soup);
    if (!stk_acceptor_listen(server->acceptor, port, share, error))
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
    g_clear_pointer(&server->acceptor, stk_acceptor_free);
    g_clear_object(&server->own_certificate);
    g_object_unref(server->soup);
    stk_streams_free(server->streams);
    g_array_unref(server->routes);
    g_free(server);
}

void stk_server_add_routes(StkServer *server, const StkRoute *routes, size_t count, void *user)
{
    for (size_t i = 0; i < count; i++) {
        const BoundRoute bound = {.route = routes[i], .user = user};
        g_array_append_val(server->routes, bound);
    }
}

void stk_server_add_upload(StkServer *server, const StkUploadRoute *route, void *user)
{
    const BoundRoute bound = {{"POST", route->path, route->handle}, user, *route};
    g_array_append_val(server->routes, bound);
}

void stk_server_set_lang(StkServer *server, StkLang lang, gboolean imposed)
{
    server->lang = lang;
    server->lang_imposed = imposed;
}

void stk_server_admit_spectators(StkServer *server,
                                 gboolean (*may_get)(void *user, const char *path), void *user)
{
    server->spectators_may_get = may_get;
    server->spectators_user = user;
}

char *stk_server_spectator_link(const StkServer *server, const char *path)
{
    return server->shared ? stk_link_for_spectators(&server->table, path)
                          : g_strdup_printf("http://127.0.0.1:%d%s", server->table.port, path);
}

gboolean stk_server_share(StkServer *server, const StkRequest *request, GError **error)
{
    if (server->shared)
        return TRUE;
    const int port = server->table.port;
    if (!stk_key_obtain(&server->table, FALSE, port, error))
        return FALSE;
    server->shared = stk_acceptor_listen(server->acceptor, port, TRUE, error);
    if (server->shared)
        stk_remember_key(request->message, server->table.key);
    else
        stk_acceptor_listen(server->acceptor, port, FALSE, NULL);
    return server->shared;
}

gboolean stk_server_secure(StkServer *server, GTlsCertificate *own, GError **error)
{
    if (server->secure)
        return TRUE;
    g_autoptr(GTlsCertificate) certificate =
        own ? g_object_ref(own) : stk_certificate_obtain(error);
    g_set_object(&server->own_certificate, own);
    stk_acceptor_set_certificate(server->acceptor, certificate);
    server->secure = certificate != NULL;
    return server->secure;
}

char *stk_server_camera_link(const StkServer *server)
{
    GTlsCertificate *own = server->own_certificate;
    g_autofree char *host = own ? stk_certificate_host(own) : NULL;
    if (!host)
        host = stk_link_host();
    return g_strdup_printf("%s://%s:%d/camera?key=%s", own ? "https" : "http", host,
                           server->table.port, server->table.key);
}

char *stk_server_local_link(const StkServer *server)
{
    return g_strdup_printf("http://127.0.0.1:%d/%s%s", server->table.port,
                           server->shared ? "?key=" : "", server->shared ? server->table.key : "");
}

char *stk_server_link(const StkServer *server)
{
    return server->shared ? stk_link_new(&server->table) : stk_server_local_link(server);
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
    if (!stk_streams_have_room(server->streams,
                               stk_is_spectator(request->message) ? STREAMS_FOR_PLAYERS : 0)) {
        stk_refuse(request->message, SOUP_STATUS_SERVICE_UNAVAILABLE, "http.crowded");
        return;
    }
    stk_streams_add(server->streams, stk_acceptor_take(server->acceptor, request->message), channel,
                    name, first);
}

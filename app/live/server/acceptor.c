#include "app/live/server/acceptor.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>

#include "app/live/server/lease.h"

#define VISIT_LIMIT_US (30 * G_TIME_SPAN_SECOND) /* ample for a request over poor Wi-Fi */

enum {
    /* All that a client which has stopped reading can hold: a dozen updates of the page. */
    SEND_BUFFER_BYTES = 128 * 1024,
    /* A client that is hung up on while it sends often misses the answer. */
    WORTH_DRAINING_BYTES = 32 * 1024 * 1024,
    TLS_HANDSHAKE = 22, /* the first byte of TLS, which begins no HTTP method */
};

typedef struct {
    StkAcceptor *acceptor;
    GSocket *socket;
    GIOStream *connection;
    GSocketAddress *local;
    GSocketAddress *remote; /* libsoup hands back this very object, which identifies the visitor */
    StkLease *lease;        /* during a request */
    GSource *waiting;       /* between requests */
    gint64 since_us;
} Visitor;

struct StkAcceptor {
    SoupServer *soup;
    GSocketService *service;
    GTlsCertificate *certificate;
    GPtrArray *visitors;
    int port;
};

static void stop_waiting(Visitor *visitor)
{
    if (visitor->waiting)
        g_source_destroy(visitor->waiting);
    g_clear_pointer(&visitor->waiting, g_source_unref);
}

static void free_visitor(gpointer data)
{
    Visitor *visitor = data;
    stop_waiting(visitor);
    g_clear_object(&visitor->lease);
    g_object_unref(visitor->connection);
    g_object_unref(visitor->socket);
    g_object_unref(visitor->local);
    g_object_unref(visitor->remote);
    g_free(visitor);
}

/* libsoup sees the end of the stream, and cleans up as if the client had left. */
static void hang_up(Visitor *visitor)
{
    g_socket_shutdown(visitor->socket, TRUE, TRUE, NULL);
    g_ptr_array_remove(visitor->acceptor->visitors, visitor);
}

static Visitor *visitor_of(const StkAcceptor *acceptor, SoupServerMessage *message)
{
    for (guint i = 0; i < acceptor->visitors->len; i++) {
        Visitor *visitor = acceptor->visitors->pdata[i];
        if (visitor->remote == soup_server_message_get_remote_address(message))
            return visitor;
    }
    return NULL;
}

void stk_acceptor_sweep(StkAcceptor *acceptor)
{
    const gint64 now_us = g_get_monotonic_time();
    for (guint i = acceptor->visitors->len; i-- > 0;) {
        Visitor *visitor = acceptor->visitors->pdata[i];
        if ((visitor->lease && g_io_stream_is_closed(G_IO_STREAM(visitor->lease))) ||
            now_us - visitor->since_us > VISIT_LIMIT_US)
            hang_up(visitor);
    }
}

/* Turning newcomers away would let idle connections lock the players out. */
static void make_room(StkAcceptor *acceptor)
{
    stk_acceptor_sweep(acceptor);
    if (acceptor->visitors->len >= STK_MAX_CONNECTIONS)
        hang_up(acceptor->visitors->pdata[0]); /* the oldest */
}

/* Puts TLS over the connection if the client asks for it. Returns whether it can go on. */
static gboolean choose_protocol(Visitor *visitor)
{
    guint8 first = 0;
    if (recv(g_socket_get_fd(visitor->socket), &first, 1, MSG_PEEK | MSG_DONTWAIT) != 1)
        return FALSE;
    if (first != TLS_HANDSHAKE)
        return TRUE;
    GTlsCertificate *certificate = visitor->acceptor->certificate;
    g_autoptr(GIOStream) secure =
        certificate ? g_tls_server_connection_new(visitor->connection, certificate, NULL) : NULL;
    return secure && g_set_object(&visitor->connection, secure);
}

static gboolean on_request(GObject *input, gpointer data)
{
    (void)input;
    Visitor *visitor = data;
    stop_waiting(visitor);
    if (!G_IS_TLS_CONNECTION(visitor->connection) && !choose_protocol(visitor)) {
        hang_up(visitor);
        return G_SOURCE_REMOVE;
    }
    visitor->since_us = g_get_monotonic_time();
    visitor->lease = stk_lease_new(visitor->connection, visitor->socket);
    soup_server_accept_iostream(visitor->acceptor->soup, G_IO_STREAM(visitor->lease),
                                visitor->local, visitor->remote, NULL);
    return G_SOURCE_REMOVE;
}

static void await_request(Visitor *visitor)
{
    GInputStream *input = g_io_stream_get_input_stream(visitor->connection);
    visitor->since_us = g_get_monotonic_time();
    visitor->waiting = g_pollable_input_stream_create_source(G_POLLABLE_INPUT_STREAM(input), NULL);
    g_source_set_callback(visitor->waiting, G_SOURCE_FUNC(on_request), visitor, NULL);
    g_source_attach(visitor->waiting, NULL);
}

static gboolean says_close(SoupMessageHeaders *headers)
{
    return soup_message_headers_header_contains(headers, "Connection", "close");
}

static void on_answered(SoupServer *soup, SoupServerMessage *message, gpointer acceptor)
{
    (void)soup;
    Visitor *visitor = visitor_of(acceptor, message);
    if (!visitor || !visitor->lease || !G_IS_TLS_CONNECTION(visitor->connection) ||
        soup_server_message_get_http_version(message) != SOUP_HTTP_1_1 ||
        says_close(soup_server_message_get_request_headers(message)) ||
        says_close(soup_server_message_get_response_headers(message)))
        return;
    stk_lease_keep_connection(visitor->lease);
    g_clear_object(&visitor->lease);
    await_request(visitor);
}

static gboolean on_incoming(GSocketService *service, GSocketConnection *connection, GObject *source,
                            gpointer data)
{
    (void)service;
    (void)source;
    StkAcceptor *acceptor = data;
    g_autoptr(GSocketAddress) local = g_socket_connection_get_local_address(connection, NULL);
    g_autoptr(GSocketAddress) remote = g_socket_connection_get_remote_address(connection, NULL);
    if (!local || !remote)
        return TRUE;

    GSocket *socket = g_socket_connection_get_socket(connection);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
    g_socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES, NULL);
    make_room(acceptor);
    Visitor *visitor = g_new(Visitor, 1);
    *visitor = (Visitor){.acceptor = acceptor,
                         .socket = g_object_ref(socket),
                         .connection = g_object_ref(G_IO_STREAM(connection)),
                         .local = g_steal_pointer(&local),
                         .remote = g_steal_pointer(&remote)};
    g_ptr_array_add(acceptor->visitors, visitor);
    await_request(visitor);
    return TRUE;
}

StkAcceptor *stk_acceptor_new(SoupServer *soup)
{
    StkAcceptor *acceptor = g_new0(StkAcceptor, 1);
    acceptor->soup = soup;
    acceptor->visitors = g_ptr_array_new_with_free_func(free_visitor);
    g_signal_connect(soup, "request-finished", G_CALLBACK(on_answered), acceptor);
    return acceptor;
}

static void stop_listening(StkAcceptor *acceptor)
{
    if (!acceptor->service)
        return;
    g_signal_handlers_disconnect_by_data(acceptor->service, acceptor);
    g_socket_service_stop(acceptor->service);
    g_socket_listener_close(G_SOCKET_LISTENER(acceptor->service));
    g_clear_object(&acceptor->service);
}

gboolean stk_acceptor_listen(StkAcceptor *acceptor, int port, gboolean share, GError **error)
{
    stop_listening(acceptor);
    g_autoptr(GSocketService) service = g_socket_service_new();
    g_autoptr(GSocketAddress) wanted =
        g_inet_socket_address_new_from_string(share ? "0.0.0.0" : "127.0.0.1", (guint)port);
    g_autoptr(GSocketAddress) bound = NULL;
    g_socket_listener_set_backlog(G_SOCKET_LISTENER(service), STK_MAX_CONNECTIONS);
    if (!g_socket_listener_add_address(G_SOCKET_LISTENER(service), wanted, G_SOCKET_TYPE_STREAM,
                                       G_SOCKET_PROTOCOL_TCP, NULL, &bound, error))
        return FALSE;

    acceptor->service = g_steal_pointer(&service);
    acceptor->port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    g_signal_connect(acceptor->service, "incoming", G_CALLBACK(on_incoming), acceptor);
    return TRUE;
}

void stk_acceptor_free(StkAcceptor *acceptor)
{
    g_signal_handlers_disconnect_by_data(acceptor->soup, acceptor);
    stop_listening(acceptor);
    while (acceptor->visitors->len > 0)
        hang_up(acceptor->visitors->pdata[0]);
    g_ptr_array_unref(acceptor->visitors);
    g_clear_object(&acceptor->certificate);
    g_free(acceptor);
}

int stk_acceptor_port(const StkAcceptor *acceptor)
{
    return acceptor->port;
}

void stk_acceptor_set_certificate(StkAcceptor *acceptor, GTlsCertificate *certificate)
{
    g_set_object(&acceptor->certificate, certificate);
}

gboolean stk_acceptor_is_secure(const StkAcceptor *acceptor, SoupServerMessage *message)
{
    const Visitor *visitor = visitor_of(acceptor, message);
    return visitor && G_IS_TLS_CONNECTION(visitor->connection);
}

void stk_acceptor_extend(StkAcceptor *acceptor, SoupServerMessage *message)
{
    Visitor *visitor = visitor_of(acceptor, message);
    if (visitor)
        visitor->since_us = g_get_monotonic_time();
}

void stk_acceptor_cut_short(StkAcceptor *acceptor, SoupServerMessage *message)
{
    const Visitor *visitor = visitor_of(acceptor, message);
    SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
    if (!visitor || soup_message_headers_get_content_length(headers) <= WORTH_DRAINING_BYTES)
        return;
    g_autofree char *answer = g_strdup_printf(
        "HTTP/1.1 %u %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        soup_server_message_get_status(message), soup_server_message_get_reason_phrase(message));
    GOutputStream *output = g_io_stream_get_output_stream(visitor->connection);
    g_pollable_output_stream_write_nonblocking(G_POLLABLE_OUTPUT_STREAM(output), answer,
                                               strlen(answer), NULL, NULL);
    g_socket_shutdown(visitor->socket, TRUE, TRUE, NULL);
}

GIOStream *stk_acceptor_take(StkAcceptor *acceptor, SoupServerMessage *message)
{
    g_ptr_array_remove(acceptor->visitors, visitor_of(acceptor, message));
    return soup_server_message_steal_connection(message);
}

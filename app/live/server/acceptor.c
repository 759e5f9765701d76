#include "app/live/server/acceptor.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>

#define VISIT_LIMIT_US (30 * G_TIME_SPAN_SECOND) /* ample for a request over poor Wi-Fi */

enum {
    /* All that a client which has stopped reading can hold: a dozen updates of the page. */
    SEND_BUFFER_BYTES = 128 * 1024,
    /* A client that is hung up on while it sends often misses the answer. */
    WORTH_DRAINING_BYTES = 32 * 1024 * 1024,
};

typedef struct {
    GSocket *socket;
    GSocketAddress *remote; /* libsoup hands back this very object, which identifies the visitor */
    gint64 arrived_us;
} Visitor;

struct StkAcceptor {
    SoupServer *soup;
    GSocketService *service;
    GPtrArray *visitors;
    int port;
};

static void free_visitor(gpointer data)
{
    Visitor *visitor = data;
    g_object_unref(visitor->socket);
    g_object_unref(visitor->remote);
    g_free(visitor);
}

/* libsoup sees the end of the stream, and cleans up as if the client had left. */
static void hang_up(StkAcceptor *acceptor, guint index)
{
    const Visitor *visitor = acceptor->visitors->pdata[index];
    g_socket_shutdown(visitor->socket, TRUE, TRUE, NULL);
    g_ptr_array_remove_index(acceptor->visitors, index);
}

void stk_acceptor_sweep(StkAcceptor *acceptor)
{
    const gint64 now_us = g_get_monotonic_time();
    for (guint i = acceptor->visitors->len; i-- > 0;) {
        const Visitor *visitor = acceptor->visitors->pdata[i];
        if (g_socket_is_closed(visitor->socket) || now_us - visitor->arrived_us > VISIT_LIMIT_US)
            hang_up(acceptor, i);
    }
}

/* Turning newcomers away would let idle connections lock the players out. */
static void make_room(StkAcceptor *acceptor)
{
    stk_acceptor_sweep(acceptor);
    if (acceptor->visitors->len >= STK_MAX_CONNECTIONS)
        hang_up(acceptor, 0); /* the oldest */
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
    *visitor = (Visitor){g_object_ref(socket), g_object_ref(remote), g_get_monotonic_time()};
    g_ptr_array_add(acceptor->visitors, visitor);
    soup_server_accept_iostream(acceptor->soup, G_IO_STREAM(connection), local, remote, NULL);
    return TRUE;
}

StkAcceptor *stk_acceptor_open(SoupServer *soup, int port, gboolean share, GError **error)
{
    g_autoptr(GSocketService) service = g_socket_service_new();
    g_autoptr(GSocketAddress) wanted =
        g_inet_socket_address_new_from_string(share ? "0.0.0.0" : "127.0.0.1", (guint)port);
    g_autoptr(GSocketAddress) bound = NULL;
    g_socket_listener_set_backlog(G_SOCKET_LISTENER(service), STK_MAX_CONNECTIONS);
    if (!g_socket_listener_add_address(G_SOCKET_LISTENER(service), wanted, G_SOCKET_TYPE_STREAM,
                                       G_SOCKET_PROTOCOL_TCP, NULL, &bound, error))
        return NULL;

    StkAcceptor *acceptor = g_new0(StkAcceptor, 1);
    acceptor->soup = soup;
    acceptor->service = g_steal_pointer(&service);
    acceptor->visitors = g_ptr_array_new_with_free_func(free_visitor);
    acceptor->port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    g_signal_connect(acceptor->service, "incoming", G_CALLBACK(on_incoming), acceptor);
    return acceptor;
}

void stk_acceptor_close(StkAcceptor *acceptor)
{
    g_signal_handlers_disconnect_by_data(acceptor->service, acceptor);
    g_socket_service_stop(acceptor->service);
    g_socket_listener_close(G_SOCKET_LISTENER(acceptor->service));
    g_object_unref(acceptor->service);
    g_ptr_array_unref(acceptor->visitors);
    g_free(acceptor);
}

int stk_acceptor_port(const StkAcceptor *acceptor)
{
    return acceptor->port;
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

void stk_acceptor_cut_short(StkAcceptor *acceptor, SoupServerMessage *message)
{
    const Visitor *visitor = visitor_of(acceptor, message);
    SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
    if (!visitor || soup_message_headers_get_content_length(headers) <= WORTH_DRAINING_BYTES)
        return;
    g_autofree char *answer = g_strdup_printf(
        "HTTP/1.1 %u %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        soup_server_message_get_status(message), soup_server_message_get_reason_phrase(message));
    g_socket_send_with_blocking(visitor->socket, answer, strlen(answer), FALSE, NULL, NULL);
    g_socket_shutdown(visitor->socket, TRUE, TRUE, NULL);
}

GIOStream *stk_acceptor_take(StkAcceptor *acceptor, SoupServerMessage *message)
{
    g_ptr_array_remove(acceptor->visitors, visitor_of(acceptor, message));
    return soup_server_message_steal_connection(message);
}

#include "app/live/server/door.h"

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

struct StkDoor {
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
static void hang_up(StkDoor *door, guint index)
{
    const Visitor *visitor = door->visitors->pdata[index];
    g_socket_shutdown(visitor->socket, TRUE, TRUE, NULL);
    g_ptr_array_remove_index(door->visitors, index);
}

void stk_door_sweep(StkDoor *door)
{
    const gint64 now_us = g_get_monotonic_time();
    for (guint i = door->visitors->len; i-- > 0;) {
        const Visitor *visitor = door->visitors->pdata[i];
        if (g_socket_is_closed(visitor->socket) || now_us - visitor->arrived_us > VISIT_LIMIT_US)
            hang_up(door, i);
    }
}

/* Turning newcomers away would let idle connections lock the players out. */
static void make_room(StkDoor *door)
{
    stk_door_sweep(door);
    if (door->visitors->len >= STK_MAX_CONNECTIONS)
        hang_up(door, 0); /* the oldest */
}

static gboolean on_incoming(GSocketService *service, GSocketConnection *connection, GObject *source,
                            gpointer data)
{
    (void)service;
    (void)source;
    StkDoor *door = data;
    g_autoptr(GSocketAddress) local = g_socket_connection_get_local_address(connection, NULL);
    g_autoptr(GSocketAddress) remote = g_socket_connection_get_remote_address(connection, NULL);
    if (!local || !remote)
        return TRUE;

    GSocket *socket = g_socket_connection_get_socket(connection);
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
    g_socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES, NULL);
    make_room(door);
    Visitor *visitor = g_new(Visitor, 1);
    *visitor = (Visitor){g_object_ref(socket), g_object_ref(remote), g_get_monotonic_time()};
    g_ptr_array_add(door->visitors, visitor);
    soup_server_accept_iostream(door->soup, G_IO_STREAM(connection), local, remote, NULL);
    return TRUE;
}

StkDoor *stk_door_open(SoupServer *soup, int port, gboolean share, GError **error)
{
    g_autoptr(GSocketService) service = g_socket_service_new();
    g_autoptr(GSocketAddress) wanted =
        g_inet_socket_address_new_from_string(share ? "0.0.0.0" : "127.0.0.1", (guint)port);
    g_autoptr(GSocketAddress) bound = NULL;
    g_socket_listener_set_backlog(G_SOCKET_LISTENER(service), STK_MAX_CONNECTIONS);
    if (!g_socket_listener_add_address(G_SOCKET_LISTENER(service), wanted, G_SOCKET_TYPE_STREAM,
                                       G_SOCKET_PROTOCOL_TCP, NULL, &bound, error))
        return NULL;

    StkDoor *door = g_new0(StkDoor, 1);
    door->soup = soup;
    door->service = g_steal_pointer(&service);
    door->visitors = g_ptr_array_new_with_free_func(free_visitor);
    door->port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    g_signal_connect(door->service, "incoming", G_CALLBACK(on_incoming), door);
    return door;
}

void stk_door_close(StkDoor *door)
{
    g_signal_handlers_disconnect_by_data(door->service, door);
    g_socket_service_stop(door->service);
    g_socket_listener_close(G_SOCKET_LISTENER(door->service));
    g_object_unref(door->service);
    g_ptr_array_unref(door->visitors);
    g_free(door);
}

int stk_door_port(const StkDoor *door)
{
    return door->port;
}

static Visitor *visitor_of(const StkDoor *door, SoupServerMessage *message)
{
    for (guint i = 0; i < door->visitors->len; i++) {
        Visitor *visitor = door->visitors->pdata[i];
        if (visitor->remote == soup_server_message_get_remote_address(message))
            return visitor;
    }
    return NULL;
}

void stk_door_cut_short(StkDoor *door, SoupServerMessage *message)
{
    const Visitor *visitor = visitor_of(door, message);
    SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
    if (!visitor || soup_message_headers_get_content_length(headers) <= WORTH_DRAINING_BYTES)
        return;
    g_autofree char *answer = g_strdup_printf(
        "HTTP/1.1 %u %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        soup_server_message_get_status(message), soup_server_message_get_reason_phrase(message));
    g_socket_send_with_blocking(visitor->socket, answer, strlen(answer), FALSE, NULL, NULL);
    g_socket_shutdown(visitor->socket, TRUE, TRUE, NULL);
}

GIOStream *stk_door_take(StkDoor *door, SoupServerMessage *message)
{
    g_ptr_array_remove(door->visitors, visitor_of(door, message));
    return soup_server_message_steal_connection(message);
}

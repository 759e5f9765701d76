#include "app/live/server/streams.h"

#include <string.h>

#include "app/live/server/request.h"

#define RESPONSE_HEAD                                                                              \
    "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-store\r\n"            \
    "X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\nretry: 1000\n\n"

enum {
    EVERY_CHANNEL = -1
};

typedef struct {
    GIOStream *connection;
    int channel;
} Client;

struct StkStreams {
    GArray *clients;
};

static void clear_client(gpointer data)
{
    Client *client = data;
    g_io_stream_close(client->connection, NULL, NULL);
    g_object_unref(client->connection);
}

StkStreams *stk_streams_new(void)
{
    StkStreams *streams = g_new(StkStreams, 1);
    streams->clients = g_array_new(FALSE, FALSE, sizeof(Client));
    g_array_set_clear_func(streams->clients, clear_client);
    return streams;
}

void stk_streams_free(StkStreams *streams)
{
    g_array_unref(streams->clients);
    g_free(streams);
}

/* TLS takes 16 kB at a time. */
static gboolean write_whole(const Client *client, const char *text)
{
    GOutputStream *output = g_io_stream_get_output_stream(client->connection);
    for (gsize left = strlen(text); left > 0;) {
        const gssize written = g_pollable_output_stream_write_nonblocking(
            G_POLLABLE_OUTPUT_STREAM(output), text, left, NULL, NULL);
        if (written <= 0)
            return FALSE;
        text += written;
        left -= (gsize)written;
    }
    return TRUE;
}

static gboolean has_left(const Client *client)
{
    GInputStream *input = g_io_stream_get_input_stream(client->connection);
    g_autoptr(GError) error = NULL;
    char byte;
    return g_pollable_input_stream_read_nonblocking(G_POLLABLE_INPUT_STREAM(input), &byte, 1, NULL,
                                                    &error) <= 0 &&
           !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
}

gboolean stk_streams_have_room(StkStreams *streams, guint spare)
{
    for (guint i = streams->clients->len; i-- > 0;) {
        if (has_left(&g_array_index(streams->clients, Client, i)))
            g_array_remove_index_fast(streams->clients, i);
    }
    return streams->clients->len + spare < STK_MAX_STREAMS;
}

static char *format_event(const char *name, const json_t *data)
{
    g_autofree char *json = stk_json_line(data);
    return g_strdup_printf("event: %s\ndata: %s\n\n", name, json);
}

void stk_streams_add(StkStreams *streams, GIOStream *connection, int channel, const char *name,
                     const json_t *first)
{
    Client client = {connection, channel};
    g_autofree char *event = format_event(name, first);
    if (write_whole(&client, RESPONSE_HEAD) && write_whole(&client, event))
        g_array_append_val(streams->clients, client);
    else
        clear_client(&client);
}

gboolean stk_streams_have_listener(const StkStreams *streams, int channel)
{
    for (guint i = 0; i < streams->clients->len; i++) {
        if (g_array_index(streams->clients, Client, i).channel == channel)
            return TRUE;
    }
    return FALSE;
}

static void broadcast(StkStreams *streams, int channel, const char *text)
{
    for (guint i = streams->clients->len; i-- > 0;) {
        const Client *client = &g_array_index(streams->clients, Client, i);
        if ((channel == EVERY_CHANNEL || client->channel == channel) && !write_whole(client, text))
            g_array_remove_index_fast(streams->clients, i);
    }
}

void stk_streams_send(StkStreams *streams, int channel, const char *name, const json_t *data)
{
    g_autofree char *event = format_event(name, data);
    broadcast(streams, channel, event);
}

void stk_streams_ping(StkStreams *streams)
{
    broadcast(streams, EVERY_CHANNEL, "event: ping\ndata: {}\n\n");
}

void stk_streams_drop_all(StkStreams *streams)
{
    g_array_set_size(streams->clients, 0);
}

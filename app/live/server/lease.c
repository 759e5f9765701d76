#include "app/live/server/lease.h"

struct _StkLease {
    GIOStream parent;
    GIOStream *connection;
    GSocket *socket;
    gboolean keep;
};

G_DEFINE_TYPE(StkLease, stk_lease, G_TYPE_IO_STREAM)

static GInputStream *get_input_stream(GIOStream *stream)
{
    return g_io_stream_get_input_stream(STK_LEASE(stream)->connection);
}

static GOutputStream *get_output_stream(GIOStream *stream)
{
    return g_io_stream_get_output_stream(STK_LEASE(stream)->connection);
}

static gboolean close_lease(GIOStream *stream, GCancellable *cancellable, GError **error)
{
    (void)cancellable;
    (void)error;
    const StkLease *lease = STK_LEASE(stream);
    if (!lease->keep)
        g_socket_shutdown(lease->socket, TRUE, TRUE, NULL);
    return TRUE;
}

static void finalize(GObject *object)
{
    g_object_unref(STK_LEASE(object)->connection);
    g_object_unref(STK_LEASE(object)->socket);
    G_OBJECT_CLASS(stk_lease_parent_class)->finalize(object);
}

static void stk_lease_class_init(StkLeaseClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    G_IO_STREAM_CLASS(class)->get_input_stream = get_input_stream;
    G_IO_STREAM_CLASS(class)->get_output_stream = get_output_stream;
    G_IO_STREAM_CLASS(class)->close_fn = close_lease;
}

static void stk_lease_init(StkLease *lease)
{
    (void)lease;
}

StkLease *stk_lease_new(GIOStream *connection, GSocket *socket)
{
    StkLease *lease = g_object_new(stk_lease_get_type(), NULL);
    lease->connection = g_object_ref(connection);
    lease->socket = g_object_ref(socket);
    return lease;
}

void stk_lease_keep_connection(StkLease *lease)
{
    lease->keep = TRUE;
}

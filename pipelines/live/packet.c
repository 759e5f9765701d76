#include "pipelines/live/packet.h"

#include <gst/gst.h>

/* GStreamer's macros load whole words, and a header may lie at any address. */
static guint64 big_endian(const guint8 *bytes, int count)
{
    guint64 value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

static void clear_packet(gpointer packet)
{
    g_bytes_unref(((StkPacket *)packet)->data);
}

GArray *stk_packets_parse(GBytes *bytes)
{
    g_autoptr(GArray) packets = g_array_new(FALSE, FALSE, sizeof(StkPacket));
    g_array_set_clear_func(packets, clear_packet);
    gsize total = 0;
    const guint8 *start = g_bytes_get_data(bytes, &total);
    for (gsize at = 0; at < total;) {
        if (total - at < STK_PACKET_HEADER_BYTES)
            return NULL;
        const guint8 *header = start + at;
        const gsize size = big_endian(header + 4, 4);
        const guint64 time_us = big_endian(header + 8, 8);
        at += STK_PACKET_HEADER_BYTES;
        if (header[0] >= STK_PACKET_TRACKS || size == 0 || size > total - at ||
            time_us > STK_MAX_PHONE_US)
            return NULL;
        const StkPacket packet = {header[0], header[1] & 1, (gint64)time_us,
                                  g_bytes_new_from_bytes(bytes, at, size)};
        g_array_append_val(packets, packet);
        at += size;
    }
    return g_steal_pointer(&packets);
}

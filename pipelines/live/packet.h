/* What a phone sends: packets end to end, each a header and then its data.
 *
 *     byte 0   the track             bytes 4 to 7    the size of the data
 *     byte 1   1 for a key frame     bytes 8 to 15   microseconds on the phone's clock
 *
 * Numbers are big-endian; bytes 2 and 3 are zero. */
#ifndef STACKO_PIPELINES_LIVE_PACKET_H
#define STACKO_PIPELINES_LIVE_PACKET_H

#include <glib.h>
#include <stdbool.h>

#define STK_MAX_PHONE_US (G_GINT64_CONSTANT(1) << 50) /* 35 years, and far from any overflow */

enum {
    STK_PACKET_HEADER_BYTES = 16,
};

typedef enum {
    STK_PACKET_JPEG,
    STK_PACKET_H264,  /* one access unit, in Annex B */
    STK_PACKET_SOUND, /* 16 kHz mono, 16 bits little-endian */
    STK_PACKET_TRACKS,
} StkPacketTrack;

typedef struct {
    StkPacketTrack track;
    bool key; /* it can be decoded without those before it */
    gint64 time_us;
    GBytes *data;
} StkPacket;

/* The StkPacket in `bytes`, which they refer to; NULL if any is malformed. */
GArray *stk_packets_parse(GBytes *bytes);

#endif

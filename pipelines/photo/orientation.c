#include "pipelines/photo/orientation.h"

#include <libexif/exif-data.h>
#include <string.h>
#include <webp/demux.h>

static const guint8 EXIF_HEADER[] = {'E', 'x', 'i', 'f', 0, 0};

/* libexif wants the header that JPEG has, which other formats may leave out. */
static int orientation_in_exif(const guint8 *data, size_t size)
{
    g_autoptr(GByteArray) block = g_byte_array_new();
    if (size < sizeof EXIF_HEADER || memcmp(data, EXIF_HEADER, sizeof EXIF_HEADER) != 0)
        g_byte_array_append(block, EXIF_HEADER, sizeof EXIF_HEADER);
    g_byte_array_append(block, data, (guint)MIN(size, G_MAXUINT16));

    ExifData *exif = exif_data_new_from_data(block->data, block->len);
    if (!exif)
        return 0;
    ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = 0;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return orientation <= 8 ? orientation : 0;
}

/* After the signature, each chunk is its length, its name, its data and a checksum. */
static int orientation_in_png(const guint8 *data, size_t size)
{
    enum {
        SIGNATURE = 8,
        FIELD = 4,
        FRAMING = 3 * FIELD
    };
    for (size_t at = SIGNATURE; at + FRAMING <= size;) {
        size_t length = exif_get_long(data + at, EXIF_BYTE_ORDER_MOTOROLA);
        if (length > size - at - FRAMING)
            break;
        const guint8 *name = data + at + FIELD;
        if (memcmp(name, "eXIf", FIELD) == 0)
            return orientation_in_exif(name + FIELD, length);
        at += length + FRAMING;
    }
    return 0;
}

static int orientation_in_webp(const guint8 *data, size_t size)
{
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){data, size});
    WebPChunkIterator found = {0};
    int orientation = 0;
    if (demuxer && WebPDemuxGetChunk(demuxer, "EXIF", 1, &found))
        orientation = orientation_in_exif(found.chunk.bytes, found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    WebPDemuxDelete(demuxer);
    return orientation;
}

int stk_photo_orientation(StkMediaKind kind, const guint8 *data, size_t size)
{
    if (kind == STK_MEDIA_PNG)
        return orientation_in_png(data, size);
    return kind == STK_MEDIA_WEBP ? orientation_in_webp(data, size) : 0;
}

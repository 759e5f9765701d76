#include "pipelines/photo/chunks.h"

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

/* After the signature, each chunk is its length, its name, its data and a checksum. Returns the
 * data of the first whole chunk of that name, or NULL. */
static const guint8 *find_png_chunk(const guint8 *data, size_t size, const char *name,
                                    size_t *length)
{
    enum {
        SIGNATURE = 8,
        FIELD = 4,
        FRAMING = 3 * FIELD
    };
    for (size_t at = SIGNATURE; at + FRAMING <= size; at += *length + FRAMING) {
        *length = exif_get_long(data + at, EXIF_BYTE_ORDER_MOTOROLA);
        if (*length > size - at - FRAMING)
            break;
        if (memcmp(data + at + FIELD, name, FIELD) == 0)
            return data + at + 2 * FIELD;
    }
    return NULL;
}

static int orientation_in_png(const guint8 *data, size_t size)
{
    size_t length = 0;
    const guint8 *exif = find_png_chunk(data, size, "eXIf", &length);
    return exif ? orientation_in_exif(exif, length) : 0;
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

/* The segments before the first scan are skipped, because a thumbnail in one has an end of its own.
 */
static bool jpeg_has_end(const guint8 *data, size_t size)
{
    enum {
        MARKER = 0xff,
        START_OF_SCAN = 0xda,
        END_OF_IMAGE = 0xd9
    };
    size_t at = 2;
    while (at + 4 <= size && data[at] == MARKER && data[at + 1] != START_OF_SCAN)
        at += data[at + 1] == MARKER ? 1
                                     : 2 + exif_get_short(data + at + 2, EXIF_BYTE_ORDER_MOTOROLA);
    for (size_t end = size; end >= at + 2; end--)
        if (data[end - 2] == MARKER && data[end - 1] == END_OF_IMAGE)
            return true;
    return false;
}

bool stk_photo_is_cut_off(StkMediaKind kind, const guint8 *data, size_t size)
{
    size_t length = 0;
    if (kind == STK_MEDIA_PNG)
        return !find_png_chunk(data, size, "IEND", &length);
    return kind == STK_MEDIA_JPEG && !jpeg_has_end(data, size);
}

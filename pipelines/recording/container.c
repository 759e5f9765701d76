#include "pipelines/recording/container.h"

#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    HEADER_SIZE = 16,
    TS_PACKET_SIZE = 188,
    TS_SYNC_BYTE = 0x47,
    MAX_BOXES = 1 << 20, /* a fragmented MP4 has two for each second or so */
};

typedef struct {
    int descriptor;
    guint64 size;
} File;

/* What lies past the end reads as zeros. */
static void read_header(File file, guint64 offset, guint8 header[HEADER_SIZE])
{
    ssize_t size = pread(file.descriptor, header, HEADER_SIZE, (off_t)offset);
    for (ssize_t i = MAX(size, 0); i < HEADER_SIZE; i++)
        header[i] = 0;
}

static guint64 big_endian(const guint8 *bytes, unsigned count)
{
    guint64 number = 0;
    for (unsigned i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}

static bool is_tag(const guint8 *bytes, const char *tag)
{
    return memcmp(bytes, tag, 4) == 0;
}

static StkContainerState state_of(bool cut)
{
    return cut ? STK_CONTAINER_CUT_OFF : STK_CONTAINER_WHOLE;
}

/* Only the index and the media count, because some phones append data that is no box at all. */
static StkContainerState inspect_mp4(File file)
{
    bool indexed = false;
    bool cut = false;
    guint64 offset = 0;
    for (int boxes = 0; offset < file.size && boxes < MAX_BOXES; boxes++) {
        guint8 header[HEADER_SIZE];
        read_header(file, offset, header);
        guint64 size = big_endian(header, 4);
        if (size == 1)
            size = big_endian(header + 8, 8);
        if (size == 0) /* the box runs to the end of the file */
            size = file.size - offset;
        if (size > file.size - offset) {
            cut = is_tag(header + 4, "mdat") || is_tag(header + 4, "moof");
            break;
        }
        indexed = indexed || is_tag(header + 4, "moov");
        offset += MAX(size, 8);
    }
    if (!indexed)
        return STK_CONTAINER_NO_INDEX;
    return state_of(cut);
}

/* Returns the offset at which the EBML element at `offset`, with a four-byte name, ends; or 0 if
 * its size was left open. The size's leading zeros tell how many more bytes it has. */
static guint64 end_of_ebml_element(File file, guint64 offset)
{
    guint8 header[HEADER_SIZE];
    read_header(file, offset, header);
    if (header[4] == 0)
        return 0;
    unsigned length = 9 - g_bit_storage(header[4]);
    guint64 open_size = (G_GUINT64_CONSTANT(1) << (7 * length)) - 1;
    guint64 size = big_endian(header + 4, length) & open_size;
    return size == open_size ? 0 : offset + 4 + length + size;
}

/* The file's header is followed by one segment that holds all the rest. */
static bool matroska_is_cut(File file)
{
    guint64 segment = end_of_ebml_element(file, 0);
    return segment > 0 && end_of_ebml_element(file, segment) > file.size;
}

/* A long AVI file is several RIFF chunks in a row. One written to a pipe leaves its size open. */
static bool avi_is_cut(File file)
{
    guint64 offset = 0;
    for (int chunks = 0; offset < file.size && chunks < MAX_BOXES; chunks++) {
        guint8 header[HEADER_SIZE];
        read_header(file, offset, header);
        guint32 size = GUINT32_SWAP_LE_BE((guint32)big_endian(header + 4, 4));
        if (!is_tag(header, "RIFF") || size == G_MAXUINT32)
            return false;
        offset += 8 + (guint64)size;
    }
    return offset > file.size;
}

static bool is_transport_stream(File file)
{
    for (guint64 packet = 0; packet < 4; packet++) {
        guint8 header[HEADER_SIZE];
        read_header(file, packet * TS_PACKET_SIZE, header);
        if (header[0] != TS_SYNC_BYTE)
            return false;
    }
    return true;
}

static StkContainerState inspect_sizes(File file)
{
    guint8 header[HEADER_SIZE];
    read_header(file, 0, header);
    if (is_tag(header + 4, "ftyp"))
        return inspect_mp4(file);
    if (is_tag(header, "\x1a\x45\xdf\xa3"))
        return state_of(matroska_is_cut(file));
    if (is_tag(header, "RIFF"))
        return state_of(avi_is_cut(file));
    if (is_transport_stream(file))
        return state_of(file.size % TS_PACKET_SIZE != 0);
    return STK_CONTAINER_UNCERTAIN;
}

static StkContainerState inspect(File file)
{
    static const guint8 zeros[HEADER_SIZE];
    guint8 ending[HEADER_SIZE];
    read_header(file, file.size - MIN(file.size, HEADER_SIZE), ending);
    StkContainerState state = inspect_sizes(file);
    bool blank = memcmp(ending, zeros, HEADER_SIZE) == 0;
    return state == STK_CONTAINER_WHOLE && blank ? STK_CONTAINER_UNCERTAIN : state;
}

StkContainerState stk_container_inspect(const char *path)
{
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return STK_CONTAINER_UNCERTAIN;
    struct stat status;
    StkContainerState state = STK_CONTAINER_UNCERTAIN;
    if (fstat(descriptor, &status) == 0)
        state = inspect((File){descriptor, (guint64)status.st_size});
    close(descriptor);
    return state;
}

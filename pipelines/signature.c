#include "pipelines/signature.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "pipelines/media.h"

enum {
    LENGTH = sizeof STK_SIGNATURE - 1,
    HEAD_SIZE = 1024, /* Matroska's comes latest, after its table of contents */
};

static bool holds_mark(FILE *file, long offset, int whence)
{
    char bytes[HEAD_SIZE];
    size_t size = fseek(file, offset, whence) == 0 ? fread(bytes, 1, sizeof bytes, file) : 0;
    for (size_t at = 0; at + LENGTH <= size; at++)
        if (memcmp(bytes + at, STK_SIGNATURE, LENGTH) == 0)
            return true;
    return false;
}

bool stk_is_signed(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    bool found = holds_mark(file, 0, SEEK_SET) || holds_mark(file, -LENGTH, SEEK_END);
    fclose(file);
    return found;
}

GBytes *stk_sign_jpeg(GBytes *file)
{
    static const guint8 comment[] = {0xff, 0xfe, 0, 2 + LENGTH};
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    guint header = 4 + (guint)(data[4] << 8 | data[5]); /* JFIF's segment must stay the first */
    GByteArray *result = g_byte_array_new();
    g_byte_array_append(result, data, header);
    g_byte_array_append(result, comment, sizeof comment);
    g_byte_array_append(result, (const guint8 *)STK_SIGNATURE, LENGTH);
    g_byte_array_append(result, data + header, (guint)size - header);
    return g_byte_array_free_to_bytes(result);
}

bool stk_sign_mp4(const char *path, GError **error)
{
    static const guint8 box[] = {0, 0, 0, 8 + LENGTH, 'f', 'r', 'e', 'e'};
    FILE *file = fopen(path, "abe");
    bool written = file && fwrite(box, sizeof box, 1, file) && fputs(STK_SIGNATURE, file) >= 0;
    written = file && fclose(file) == 0 && written;
    if (!written)
        g_set_error_literal(error, STK_MEDIA_ERROR, STK_MEDIA_ERROR_WRITE, g_strerror(errno));
    return written;
}

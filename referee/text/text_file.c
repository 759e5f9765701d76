#include "referee/text/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "referee/error.h"

enum {
    MEGABYTE = 1 << 20,
    CHUNK_SIZE = 1 << 14,
};

/* Stops once it has more than `limit` bytes. Returns an errno, or 0. */
static int read_into(GString *bytes, const char *path, size_t limit)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return errno;
    char chunk[CHUNK_SIZE];
    while (bytes->len <= limit && !feof(file) && !ferror(file))
        g_string_append_len(bytes, chunk, (gssize)fread(chunk, 1, sizeof chunk, file));
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    return failure;
}

GString *stk_read_file(const char *path, const char *what, int most_megabytes, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    size_t limit = (size_t)most_megabytes * MEGABYTE;
    int failure = read_into(bytes, path, limit);
    if (failure)
        g_set_error(error, STK_ERROR, STK_ERROR_INPUT, "cannot read the %s %s: %s; check the path",
                    what, path, g_strerror(failure));
    else if (bytes->len > limit)
        g_set_error(
            error, STK_ERROR, STK_ERROR_INPUT,
            "%s is larger than the limit of %d MB for a %s; check that it is the right file", path,
            most_megabytes, what);
    else
        return g_steal_pointer(&bytes);
    return NULL;
}

static bool starts_with(const char *bytes, size_t length, const char *mark)
{
    return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

char *stk_decode_text(const char *bytes, size_t length)
{
    if (starts_with(bytes, length, "\xFF\xFE") || starts_with(bytes, length, "\xFE\xFF"))
        return g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, NULL, NULL);
    if (length > 0 && memchr(bytes, '\0', length))
        return NULL;
    size_t mark = starts_with(bytes, length, STK_UTF8_MARK) ? strlen(STK_UTF8_MARK) : 0;
    if (g_utf8_validate_len(bytes, length, NULL))
        return length > mark ? g_strndup(bytes + mark, length - mark) : g_strdup("");
    return g_convert(bytes, (gssize)length, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
}

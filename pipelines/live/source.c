#include "pipelines/live/source.h"

#include <gst/gst.h>
#include <string.h>

#define LIBCAMERA "libcamera"

char *stk_without_secrets(const char *text)
{
    /* With an '@' after a '/', there is no telling a password in the path from one before the host,
     * so nothing is kept. */
    g_autoptr(GRegex) unclear = g_regex_new("://[^/?#]*[/?#].*@.*", 0, 0, NULL);
    g_autoptr(GRegex) address = g_regex_new("://(?:.*@)?([^\\s/?#]*).*", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *clear = g_regex_replace_literal(unclear, valid, -1, 0, "://…", 0, NULL);
    return g_regex_replace(address, clear, -1, 0, "://\\1", 0, NULL);
}

static char *first_word(const char *text)
{
    text += strspn(text, " \t");
    return g_strndup(text, strcspn(text, " \t!"));
}

static gboolean is_description(const char *text)
{
    g_autofree char *word = first_word(text);
    g_autoptr(GstElementFactory) factory = gst_element_factory_find(word);
    return factory || strstr(text, " ! ");
}

static StkSourceKind kind_of(const char *text)
{
    if (!text)
        return STK_SOURCE_ANY_CAMERA;
    if (g_str_has_prefix(text, "/dev/video") || g_str_has_prefix(text, "/dev/v4l/"))
        return STK_SOURCE_V4L2;
    if (g_str_equal(text, STK_PHONE))
        return STK_SOURCE_PHONE;
    if (g_file_test(text, G_FILE_TEST_EXISTS))
        return STK_SOURCE_FILE;
    if (g_str_equal(text, LIBCAMERA) || g_str_has_prefix(text, LIBCAMERA ":"))
        return STK_SOURCE_LIBCAMERA;

    const char *scheme = g_uri_peek_scheme(text);
    if (scheme && g_str_has_prefix(scheme, "rtsp"))
        return STK_SOURCE_RTSP;
    if (scheme && g_str_has_prefix(scheme, "http"))
        return STK_SOURCE_MJPEG;
    return scheme || !is_description(text) ? STK_SOURCE_FILE : STK_SOURCE_DESCRIPTION;
}

StkSource *stk_source_new(const char *text)
{
    StkSource *source = g_new0(StkSource, 1);
    source->kind = kind_of(text);
    if (source->kind == STK_SOURCE_ANY_CAMERA) {
        source->label = g_strdup("camera");
        return source;
    }

    const char *colon = strchr(text, ':');
    if (source->kind != STK_SOURCE_LIBCAMERA)
        source->location = g_strdup(text);
    else if (colon)
        source->location = g_strdup(colon + 1);
    source->label =
        source->kind == STK_SOURCE_DESCRIPTION ? first_word(text) : stk_without_secrets(text);
    return source;
}

void stk_source_free(StkSource *source)
{
    if (!source)
        return;
    g_free(source->location);
    g_free(source->label);
    g_free(source);
}

gboolean stk_source_is_file(const StkSource *source)
{
    return source->kind == STK_SOURCE_FILE || source->kind == STK_SOURCE_FIRST_FRAME;
}

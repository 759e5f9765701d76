#include "referee/text/text.h"

#include <string.h>

#include "referee/embedded.h"

extern const StkEmbedded stk_message_sections[];

static const char *const CODES[STK_LANG_COUNT] = {"en", "mn"};

const char *stk_lang_code(StkLang lang)
{
    return CODES[lang];
}

bool stk_lang_parse(const char *tag, StkLang *lang)
{
    size_t length = strcspn(tag, "-_.@;");
    for (StkLang each = 0; each < STK_LANG_COUNT; each++) {
        if (length == strlen(CODES[each]) && g_ascii_strncasecmp(tag, CODES[each], length) == 0) {
            *lang = each;
            return true;
        }
    }
    return false;
}

StkLang stk_lang_from_locale(void)
{
    StkLang lang = STK_LANG_EN;
    for (const char *const *name = g_get_language_names(); *name; name++)
        if (stk_lang_parse(*name, &lang))
            break;
    return lang;
}

static gpointer merge_sections(gpointer unused G_GNUC_UNUSED)
{
    json_t *all = json_object();
    for (const StkEmbedded *file = stk_message_sections; file->name; file++) {
        json_error_t error;
        json_t *section = json_loadb(file->data, file->size, 0, &error);
        if (!section)
            g_error("messages/%s, line %d: %s", file->name, error.line, error.text);
        json_object_update_new(all, section);
    }
    return all;
}

static json_t *messages(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, merge_sections, NULL);
}

const char *stk_text(StkLang lang, const char *key)
{
    const json_t *entry = json_object_get(messages(), key);
    const char *text = json_string_value(json_object_get(entry, CODES[lang]));
    return text ? text : key;
}

/* The value for the placeholder `name`, which is `length` bytes long, or NULL. */
static const char *find_value(const GPtrArray *pairs, const char *name, size_t length)
{
    for (guint i = 0; i + 1 < pairs->len; i += 2)
        if (strlen(pairs->pdata[i]) == length && strncmp(pairs->pdata[i], name, length) == 0)
            return pairs->pdata[i + 1];
    return NULL;
}

char *stk_text_format(StkLang lang, const char *key, ...)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    va_list arguments;
    va_start(arguments, key);
    for (char *name = va_arg(arguments, char *); name; name = va_arg(arguments, char *)) {
        g_ptr_array_add(pairs, name);
        g_ptr_array_add(pairs, va_arg(arguments, char *));
    }
    va_end(arguments);

    GString *result = g_string_new(NULL);
    for (const char *at = stk_text(lang, key); *at; at++) {
        const char *close = *at == '{' ? strchr(at, '}') : NULL;
        const char *value = close ? find_value(pairs, at + 1, close - at - 1) : NULL;
        if (value) {
            g_string_append(result, value);
            at = close;
        } else {
            g_string_append_c(result, *at);
        }
    }
    return g_string_free(result, FALSE);
}

void stk_text_set_error(GError **error, StkErrorCode code, StkLang lang, const char *key,
                        const char *value)
{
    g_autofree char *text = stk_text_format(lang, key, "value", value, NULL);
    g_set_error_literal(error, STK_ERROR, (int)code, text);
}

json_t *stk_text_catalogue(StkLang lang)
{
    json_t *catalogue = json_object();
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach (messages(), key, entry)
        json_object_set_new(catalogue, key, json_string(stk_text(lang, key)));
    return catalogue;
}

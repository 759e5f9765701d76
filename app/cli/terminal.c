#include "app/cli/terminal.h"

#include <unistd.h>

#include "referee/json/json.h"

static bool is_unsafe(gunichar letter)
{
    bool reorders_text =
        (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
    return g_unichar_iscntrl(letter) || reorders_text;
}

char *stk_terminal_safe(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (is_unsafe(letter))
            letter = g_unichar_isspace(letter) ? ' ' : '?';
        g_string_append_unichar(safe, letter);
    }
    return g_string_free(safe, FALSE);
}

bool stk_terminal_has_colour(FILE *stream)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return isatty(fileno(stream)) && !(no_colour && *no_colour) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static void complain(const char *prefix, const char *message)
{
    g_autofree char *safe = stk_terminal_safe(message);
    fflush(stdout);
    fprintf(stderr, "stacko: %s%s\n", prefix, safe);
}

int stk_fail(const GError *error)
{
    complain("", error->message);
    bool is_usage =
        error->domain == G_OPTION_ERROR || g_error_matches(error, STK_ERROR, STK_ERROR_USAGE);
    return is_usage ? STK_ERROR_USAGE : STK_ERROR_INPUT;
}

int stk_fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GError) error = g_error_new_valist(STK_ERROR, STK_ERROR_USAGE, format, arguments);
    va_end(arguments);
    return stk_fail(error);
}

void stk_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    complain("warning: ", message);
}

void stk_print_json(json_t *json)
{
    json_dumpf(json, stdout, STK_JSON_FLAGS);
    putchar('\n');
    json_decref(json);
}

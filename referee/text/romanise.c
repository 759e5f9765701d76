#include "referee/text/romanise.h"

#include <glib.h>

/* The Mongolian alphabet, which holds the Russian one, by its sounds. */
static const char ALPHABET[] = "абвгдеёжзийклмноөпрстуүфхцчшщъыьэюя";
static const char *const SOUNDS[] = {
    "a", "b", "v", "g", "d", "e", "yo", "j",  "z",  "i",  "i",  "k", "l", "m", "n", "o",  "u",  "p",
    "r", "s", "t", "u", "u", "f", "kh", "ts", "ch", "sh", "sh", "",  "y", "i", "e", "yu", "ya",
};

char *stk_romanise(char *text)
{
    if (!text)
        return NULL;
    GString *latin = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const char *found = g_utf8_strchr(ALPHABET, -1, g_unichar_tolower(letter));
        if (!found) {
            g_string_append_unichar(latin, letter);
            continue;
        }
        const gsize start = latin->len;
        g_string_append(latin, SOUNDS[g_utf8_pointer_to_offset(ALPHABET, found)]);
        if (g_unichar_isupper(letter))
            latin->str[start] = g_ascii_toupper(latin->str[start]);
    }
    g_free(text);
    return g_string_free(latin, FALSE);
}

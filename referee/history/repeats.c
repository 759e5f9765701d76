#include "referee/history/repeats.h"

#include <glib.h>

static int number_in(const json_t *game, const char *key)
{
    return (int)json_integer_value(json_object_get(game, key));
}

/* The date alone will not do: it may be that of a file, and so of all that were copied with it.
 * NULL for a game with no date or no times. */
static char *identity_of(const json_t *game)
{
    const char *date = json_string_value(json_object_get(game, "date"));
    const json_t *tallies = json_object_get(game, "tallies");
    double seconds = 0;
    for (size_t i = 0; i < json_array_size(tallies); i++)
        seconds += json_number_value(json_array_get(json_array_get(tallies, i), 3));
    return date && seconds > 0
               ? g_strdup_printf("%s %d %.1f", date, number_in(game, "moves"), seconds)
               : NULL;
}

char *stk_repeats_warning(const json_t *summaries)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const json_t *original = NULL;
    const json_t *repeat = NULL;
    int count = 0;
    for (size_t i = 0; i < json_array_size(summaries); i++) {
        json_t *game = json_array_get(summaries, i);
        g_autofree char *identity = identity_of(game);
        const json_t *earlier = identity ? g_hash_table_lookup(seen, identity) : NULL;
        if (earlier && count++ == 0) {
            original = earlier;
            repeat = game;
        } else if (identity && !earlier) {
            g_hash_table_insert(seen, g_steal_pointer(&identity), game);
        }
    }
    if (count == 0)
        return NULL;
    g_autofree char *others =
        count > 1 ? g_strdup_printf(" (and %d more like it)", count - 1) : NULL;
    return g_strdup_printf(
        "game %d of %s seems to repeat game %d of %s%s, and both count; leave a record out, or "
        "use 'stacko replay' with --note 'remove game %d' and --record",
        number_in(repeat, "game"), json_string_value(json_object_get(repeat, "record")),
        number_in(original, "game"), json_string_value(json_object_get(original, "record")),
        others ? others : "", number_in(repeat, "game"));
}

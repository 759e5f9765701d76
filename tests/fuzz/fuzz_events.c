/* The first byte picks the house rules, and each line after it is an event. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    g_autoptr(StkReferee) referee = new_referee(data[0] % (2 * STK_RULE_LAST));
    g_autofree char *text = g_strndup((const char *)data + 1, size - 1);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        feed_event(referee, *line);
    check_games(referee);
    return 0;
}

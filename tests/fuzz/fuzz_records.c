/* A whole record. */
#include "referee/record/record.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *warning = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(StkReferee) referee =
        stk_record_parse((const char *)data, size, "record", &warning, &error);
    g_assert(!referee != !error);
    if (referee)
        check_games(referee);
    return 0;
}

/* A file of notes on a short game. */
#include "referee/notes/notes.h"
#include "referee/text/text_file.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const events[] = {"R3", "W", "BD", "B1", "G2", "fall"};
    g_autofree char *text = stk_decode_text((const char *)data, size);
    if (!text)
        return 0;
    g_autoptr(StkReferee) referee = new_referee(0);
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        feed_event(referee, events[i]);
    g_autoptr(StkNotes) notes = stk_notes_new();
    g_autoptr(GError) error = NULL;
    stk_notes_add_text(notes, text, "notes");
    g_assert(stk_notes_apply(notes, referee, &error) == !error);
    check_games(referee);
    return 0;
}

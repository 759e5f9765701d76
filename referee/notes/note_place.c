#include "referee/error.h"
#include "referee/notes/note.h"

/* The event before which "after move `number`" lies: before the next block is even lifted. */
static int event_after(const StkGame *game, int number)
{
    const StkRuling *move = stk_game_ruling_numbered(game, number);
    const StkRuling *next = stk_game_ruling_numbered(game, number + 1);
    int limit = next ? next->id : stk_game_state(game)->fall.id;
    int last = limit ? limit : stk_game_event_count(game);
    for (int id = move ? move->id + 1 : 1; id <= last; id++) {
        const StkEvent *event = stk_game_event(game, id);
        if (event->kind == STK_EVENT_LIFTED && !event->before)
            return id;
    }
    return limit;
}

static int event_later_than(const StkGame *game, double time)
{
    for (int id = 1; id <= stk_game_event_count(game); id++) {
        const StkEvent *event = stk_game_event(game, id);
        if (!stk_event_is_amendment(event->kind) && !event->before && event->time > time)
            return id;
    }
    return 0;
}

static bool find_move(const StkGame *game, int number, int *id, GError **error)
{
    const StkRuling *move = stk_game_ruling_numbered(game, number);
    const StkRuling *last = stk_game_last_ruling(game);
    if (!move)
        return STK_BAD_INPUT(error, "there is no move %d; this game has %d", number,
                             last ? last->number : 0);
    *id = move->id;
    return true;
}

bool stk_note_pin(StkNote *note, const StkGame *game, GError **error)
{
    const StkFall *fall = &stk_game_state(game)->fall;
    StkEvent *event = &note->event;
    int unused = 0;
    switch (note->kind) {
    case STK_NOTE_AMEND:
        return find_move(game, note->number, &event->target, error);
    case STK_NOTE_AFTER:
        event->before = event_after(game, note->number);
        return note->number == 0 || find_move(game, note->number, &unused, error);
    case STK_NOTE_AT:
        event->before = event_later_than(game, event->time);
        return true;
    case STK_NOTE_FALL:
        event->target = fall->id;
        event->time = fall->id ? fall->time : -1;
        /* It answers the referee's question, and leaves what the camera saw of the fall. */
        if (fall->id && !fall->player_sure && event->player) {
            note->kind = STK_NOTE_RESULT;
            event->kind = STK_EVENT_TOPPLED;
        }
        return true;
    case STK_NOTE_RESULT:
        event->target = fall->id;
        return fall->id || STK_BAD_INPUT(error, "no fall was seen; write 'fall by Bat' instead");
    case STK_NOTE_NO_FALL:
        event->target = fall->id;
        return fall->id || STK_BAD_INPUT(error, "no fall was seen; leave this note out");
    default:
        return true;
    }
}

int stk_note_events(const StkNote *note, StkEvent events[STK_NOTE_EVENTS])
{
    const StkEvent *event = &note->event;
    int count = 0;
    if (note->kind == STK_NOTE_FALL && event->target) {
        events[count] = stk_event(STK_EVENT_UNDO);
        events[count++].target = event->target;
    }
    events[count++] = *event;
    if (event->kind == STK_EVENT_CORRECTED && event->colour != STK_COLOUR_UNKNOWN) {
        events[count] = *event;
        events[count++].kind = STK_EVENT_NAMED;
    }
    return count;
}

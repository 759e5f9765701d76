#include "referee/core/steps.h"

#include "referee/core/referee_private.h"
#include "referee/text/words.h"

/* The camera's bookkeeping is nobody's deed, and nor is the choice of who starts. */
static bool is_deed(const StkEvent *event, bool has_moves)
{
    switch (event->kind) {
    case STK_EVENT_LIFTED:
    case STK_EVENT_REPLACED:
    case STK_EVENT_RESYNC:
    case STK_EVENT_TOWER:
    case STK_EVENT_REVISED:
        return false;
    case STK_EVENT_TURN:
        return has_moves;
    default:
        return true;
    }
}

static int last_of(const GArray *ids)
{
    return ids->len > 0 ? g_array_index(ids, int, ids->len - 1) : 0;
}

StkButtonSteps stk_referee_steps(const StkReferee *referee, int game)
{
    const StkMatch *match = stk_referee_match(referee, game);
    g_autoptr(GArray) done = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) undos = g_array_new(FALSE, FALSE, sizeof(int));
    bool has_moves = false;
    for (int id = 1; id <= stk_game_event_count(match->game); id++) {
        const StkEvent *event = stk_game_event(match->game, id);
        bool is_step =
            event->kind == STK_EVENT_UNDO && json_object_get(stk_match_marks(match, id), "step");
        has_moves |= event->kind == STK_EVENT_LAID;
        if (is_step && event->target == last_of(undos)) {
            g_array_append_vals(done, &stk_game_event(match->game, event->target)->target, 1);
            g_array_set_size(undos, undos->len - 1);
        } else if (is_step && event->target == last_of(done)) {
            g_array_append_val(undos, id);
            g_array_set_size(done, done->len - 1);
        } else if (is_deed(event, has_moves)) {
            g_array_append_val(done, id);
            g_array_set_size(undos, 0);
        }
    }
    const StkEvent *undo = stk_game_event(match->game, last_of(undos));
    return (StkButtonSteps){{last_of(done), last_of(done)},
                            {last_of(undos), undo ? undo->target : 0}};
}

/* The block as it is believed to be now, if the move is still listed. */
static char *block_of_move(const StkGame *game, int id, StkLang lang)
{
    const StkRuling *ruling = stk_game_ruling(game, id);
    return stk_words_block(lang,
                           (ruling ? ruling->move : stk_game_event(game, id)->move).guess.block);
}

static bool corrects_only_lie(const StkEvent *event)
{
    return event->kind == STK_EVENT_CORRECTED &&
           event->move.guess.block.colour == STK_COLOUR_UNKNOWN;
}

static const char *deed_name(const StkEvent *event)
{
    if (corrects_only_lie(event))
        return event->lie == STK_LIE_ALONG ? "lay_along" : "lay_across";
    return stk_event_name(event->kind);
}

static char *describe(const StkMatch *match, int id, StkLang lang)
{
    const StkEvent *event = stk_game_event(match->game, id);
    bool is_removal = false;
    for (; event->kind == STK_EVENT_UNDO; event = stk_game_event(match->game, id)) {
        is_removal = !is_removal;
        id = event->target;
    }
    g_autofree char *what = NULL;
    if (event->kind == STK_EVENT_LAID || event->kind == STK_EVENT_PUT_BACK ||
        corrects_only_lie(event))
        what = block_of_move(match->game, event->target ? event->target : id, lang);
    else if (event->kind == STK_EVENT_CORRECTED)
        what = stk_words_block(lang, event->move.guess.block);
    else if (event->kind == STK_EVENT_ROLL)
        what = stk_words_roll(lang, event->roll);
    else if (event->kind == STK_EVENT_NAMED)
        what = g_strdup(stk_words_colour(lang, event->colour));
    else if (event->player)
        what = stk_party_name(&match->party, event->player, lang);

    g_autofree char *key = g_strconcat("deed.", deed_name(event), NULL);
    bool has_words = !g_str_equal(stk_text(lang, key), key);
    g_autofree char *text = stk_text_format(lang, has_words ? key : "deed.other", "what",
                                            what ? what : stk_text(lang, "deed.nobody"), NULL);
    return is_removal ? stk_text_format(lang, "deed.undo", "what", text, NULL)
                      : g_steal_pointer(&text);
}

json_t *stk_step_json(const StkReferee *referee, int game, StkButtonStep step, StkLang lang)
{
    if (!step.target)
        return json_null();
    g_autofree char *text = describe(stk_referee_match(referee, game), step.deed, lang);
    return json_pack("{s:i, s:s}", "target", step.target, "text", text);
}

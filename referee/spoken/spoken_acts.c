#include "referee/spoken/spoken_acts.h"

#include <math.h>

#include "referee/core/announce.h"
#include "referee/core/referee_private.h"
#include "referee/notation/block_json.h"
#include "referee/spoken/naming.h"
#include "referee/text/words.h"

/* In the game's JSON and the record: the calls that were heard and only asked about. */
#define DETAIL "uno_heard"

static const double LONGEST_PAUSE = 2;  /* seconds between "UNO" and its colour */
static const double SEEN_LATE = 1.5;    /* seconds by which a call may precede the second hand */
static const float ONE_VOICE = 8;       /* dB between the two words */
static const float CLEAR_ENOUGH = 0.3F; /* the two words' confidences, multiplied */
static const float UNASKED = 0.5F;      /* each word's confidence, for a penalty with no question */

typedef enum {
    CALL_NONE,
    CALL_ASKED,
    CALL_MADE,
} CallStage;

/* The latest "UNO", and what came of it. */
typedef struct {
    CallStage stage;
    StkHeard uno;
    StkHeard colour;
    int events; /* of the game when it was asked about or made; then the last is the call */
} HeardCall;

struct StkSpokenActs {
    StkReferee *referee;
    int game; /* that the rest is about */
    StkNaming *naming;
    HeardCall call;
    StkHeard uno; /* one that no colour has followed yet; it ends at -INFINITY if there is none */
    double two_hands_time;
};

static const StkGame *game_of(const StkSpokenActs *acts)
{
    return stk_referee_game(acts->referee, STK_CURRENT_GAME);
}

static void note_two_hands(void *user, const StkCall *call)
{
    if (call->kind == STK_CALL_TWO_HANDS)
        ((StkSpokenActs *)user)->two_hands_time = call->time;
}

static void follow_game(StkSpokenActs *acts)
{
    if (acts->game == stk_referee_game_count(acts->referee))
        return;
    acts->game = stk_referee_game_count(acts->referee);
    g_clear_pointer(&acts->naming, stk_naming_free);
    acts->naming = stk_naming_new(acts->referee);
    acts->call.stage = CALL_NONE;
    acts->uno.end = -INFINITY;
}

StkSpokenActs *stk_spoken_acts_new(StkReferee *referee)
{
    StkSpokenActs *acts = g_new0(StkSpokenActs, 1);
    acts->referee = referee;
    referee->is_listening = true;
    stk_referee_listen(referee, note_two_hands, acts);
    follow_game(acts);
    return acts;
}

void stk_spoken_acts_free(StkSpokenActs *acts)
{
    stk_naming_free(acts->naming);
    g_free(acts);
}

StkAwaited stk_spoken_acts_awaited(const StkSpokenActs *acts)
{
    if (!stk_referee_has_begun(acts->referee) || stk_game_state(game_of(acts))->fall.id)
        return STK_AWAIT_NOTHING;
    return stk_naming_is_open(game_of(acts)) ? STK_AWAIT_COLOUR : STK_AWAIT_UNO;
}

/* Ruling 4 keeps it open through the block in hand, and up to the one after. */
static bool is_asking(const StkSpokenActs *acts)
{
    const StkGame *game = game_of(acts);
    if (acts->call.stage != CALL_ASKED || acts->game != stk_referee_game_count(acts->referee))
        return false;
    int laid = 0;
    for (int id = acts->call.events + 1; id <= stk_game_event_count(game); id++) {
        StkEventKind kind = stk_game_event(game, id)->kind;
        if (kind == STK_EVENT_UNO || kind == STK_EVENT_FALL)
            return false;
        laid += kind == STK_EVENT_LAID;
    }
    return laid <= 1;
}

static bool make_call(StkSpokenActs *acts, int offender)
{
    HeardCall *call = &acts->call;
    StkEvent event = stk_event(STK_EVENT_UNO);
    event.time = call->colour.end;
    event.player = offender;
    event.colour = (StkColour)call->colour.word;
    event.hearing = call->uno.sure && call->colour.sure ? STK_HEARD : STK_HEARD_UNSURE;
    if (!stk_referee_act(acts->referee, &event, NULL))
        return false;
    call->stage = CALL_MADE;
    call->events = stk_game_event_count(game_of(acts));
    return true;
}

static bool call_if_seen(StkSpokenActs *acts)
{
    int offender = stk_referee_two_hands(acts->referee);
    bool is_clear = fminf(acts->call.uno.confidence, acts->call.colour.confidence) >= UNASKED;
    return offender && is_clear && acts->two_hands_time <= acts->call.uno.start + SEEN_LATE &&
           make_call(acts, offender);
}

static void ask(StkSpokenActs *acts)
{
    HeardCall *call = &acts->call;
    call->stage = CALL_ASKED;
    call->events = stk_game_event_count(game_of(acts));
    const json_t *earlier =
        json_object_get(stk_referee_details(acts->referee, STK_CURRENT_GAME), DETAIL);
    json_t *all = json_is_array(earlier) ? json_deep_copy(earlier) : json_array();
    json_array_append_new(all, json_pack("{s:o, s:s}", "time", stk_json_time(call->colour.end),
                                         "colour", stk_colour_name((StkColour)call->colour.word)));
    stk_referee_set_detail(acts->referee, DETAIL, all);
    g_autofree char *key =
        g_strconcat("notice.uno_heard.", stk_colour_name((StkColour)call->colour.word), NULL);
    stk_announce_notice(acts->referee, call->colour.end, key, NULL, NULL);
}

/* "UNO, green. No, red." */
static void change_call(StkSpokenActs *acts, const StkHeard *colour)
{
    HeardCall *call = &acts->call;
    if (colour->word == call->colour.word)
        return;
    call->colour = *colour;
    if (call->stage == CALL_ASKED) {
        ask(acts);
    } else if (stk_game_event_stands(game_of(acts), call->events)) {
        int offender = stk_game_event(game_of(acts), call->events)->player;
        StkEvent undo = stk_event(STK_EVENT_UNDO);
        undo.time = colour->end;
        undo.target = call->events;
        if (stk_referee_act(acts->referee, &undo, NULL))
            make_call(acts, offender);
    }
}

static bool follows(const StkHeard *word, const StkHeard *earlier)
{
    float confidence = fminf(word->confidence, 1) * fminf(earlier->confidence, 1);
    return word->start - earlier->end <= LONGEST_PAUSE && confidence >= CLEAR_ENOUGH &&
           fabsf(word->level - earlier->level) <= ONE_VOICE;
}

static void hear_colour(StkSpokenActs *acts, const StkHeard *colour)
{
    bool goes_on = acts->call.stage != CALL_NONE && follows(colour, &acts->call.colour);
    if (goes_on) {
        change_call(acts, colour);
    } else if (follows(colour, &acts->uno)) {
        acts->call = (HeardCall){.uno = acts->uno, .colour = *colour};
        acts->uno.end = -INFINITY;
        if (!call_if_seen(acts))
            ask(acts);
    } else {
        stk_naming_add(acts->naming, colour);
        stk_naming_update(acts->naming);
    }
}

void stk_spoken_acts_hear(StkSpokenActs *acts, const StkHeard *word)
{
    follow_game(acts);
    if (stk_spoken_acts_awaited(acts) == STK_AWAIT_NOTHING)
        return;
    if (word->word != STK_WORD_UNO)
        hear_colour(acts, word);
    else if (word->confidence >= CLEAR_ENOUGH)
        acts->uno = *word;
}

void stk_spoken_acts_update(StkSpokenActs *acts)
{
    follow_game(acts);
    if (is_asking(acts))
        call_if_seen(acts);
    stk_naming_update(acts->naming);
}

json_t *stk_spoken_acts_question(const StkSpokenActs *acts, StkLang lang)
{
    if (!is_asking(acts))
        return NULL;
    const StkState *state = stk_game_state(game_of(acts));
    StkColour colour = (StkColour)acts->call.colour.word;
    json_t *players = json_pack("[i]", state->player);
    if (state->last_player && state->last_player != state->player)
        json_array_append_new(players, json_integer(state->last_player));
    g_autofree char *text =
        stk_text_format(lang, "question.uno", "colour", stk_words_colour(lang, colour), NULL);
    return json_pack("{s:s, s:s, s:o, s:s}", "ask", "uno", "colour", stk_colour_name(colour),
                     "players", players, "text", text);
}

void stk_spoken_acts_dismiss(StkSpokenActs *acts)
{
    if (acts->call.stage == CALL_ASKED)
        acts->call.stage = CALL_NONE;
}

/* stk_state_json(): the game, with what players need in order to go on with it. */
#include "referee/json/json.h"

#include "referee/calls/sentences.h"
#include "referee/notation/block_json.h"

enum {
    /* An older reading that changed no verdict is not worth the players' attention. */
    RECENT_MOVES = 3,
    MOST_QUESTIONS = 5,
};

static json_t *standing_json(const StkState *state)
{
    json_t *tower = stk_tower_to_json(&state->tower);
    for (int layer = 1; layer <= state->tower.layers; layer++) {
        for (int slot = 1; slot <= STK_SLOTS; slot++) {
            json_t *block = json_array_get(json_array_get(tower, layer - 1), slot - 1);
            StkAnswer allowed = stk_state_allows(state, (StkPlace){layer, slot});
            if (json_is_object(block))
                json_object_set_new(block, "allowed",
                                    allowed == STK_MAYBE ? json_null() : json_boolean(allowed));
        }
    }
    return tower;
}

static json_t *question_on(const char *ask, const StkParty *party, const StkRuling *ruling,
                           StkLang lang)
{
    g_autofree char *key = g_strconcat("question.", ask, NULL);
    g_autofree char *number = g_strdup_printf("%d", ruling->number);
    g_autofree char *text = stk_sentence_about(party, ruling->player, lang, key, "number", number);
    return json_pack("{s:s, s:i, s:i, s:s}", "ask", ask, "move", ruling->id, "number",
                     ruling->number, "text", text);
}

/* The best guess, the runner-up, and then the other faces of a colour that is sure. */
static json_t *guesses_json(const StkGuess *guess)
{
    json_t *guesses = json_array();
    const StkBlock best[] = {guess->block, guess->runner_up};
    for (size_t i = 0; i < G_N_ELEMENTS(best); i++)
        if (best[i].colour != STK_COLOUR_UNKNOWN && best[i].face != STK_FACE_UNKNOWN)
            json_array_append_new(guesses, stk_block_to_json(best[i]));
    StkColour colour = guess->block.colour;
    bool has_faces = guess->colour_sure && colour >= STK_RED && colour < STK_PURPLE;
    for (StkFace face = STK_ONE; has_faces && face < STK_WILD; face++) {
        StkBlock block = {colour, face};
        if (!stk_block_equal(block, best[0]) && !stk_block_equal(block, best[1]))
            json_array_append_new(guesses, stk_block_to_json(block));
    }
    return guesses;
}

static bool needs_an_answer(const StkGame *game, const StkRuling *ruling, int newest)
{
    const StkRuling *next = stk_game_ruling_numbered(game, ruling->number + 1);
    const StkGuess *guess = &ruling->move.guess;
    if (guess->colour_sure && guess->block.colour == STK_PURPLE)
        return false;
    if (guess->sure)
        return !ruling->move.sure && ruling->verdict == STK_UNSURE;
    /* From above no face is ever read, so there only those that matter are asked about. */
    bool is_recent =
        newest - ruling->number < RECENT_MOVES && stk_game_state(game)->tower.layers > 0;
    return is_recent || ruling->verdict == STK_UNSURE || (next && next->verdict == STK_UNSURE);
}

static void ask_of_turn(json_t *questions, const StkGame *game, const StkParty *party, StkLang lang)
{
    const StkState *state = stk_game_state(game);
    const StkRuling *last = stk_game_last_ruling(game);
    if (state->fall.id || state->must_put_back)
        return;
    if (state->demand.kind == STK_DEMAND_UNROLLED) {
        g_autofree char *text =
            stk_sentence_about(party, state->player, lang, "question.roll", NULL, NULL);
        json_array_append_new(questions, json_pack("{s:s, s:s}", "ask", "roll", "text", text));
    } else if (state->demand.kind == STK_DEMAND_UNNAMED && last) {
        json_array_append_new(questions, question_on("colour", party, last, lang));
    }
}

static json_t *questions_json(const StkGame *game, const StkParty *party, StkLang lang)
{
    json_t *questions = json_array();
    ask_of_turn(questions, game, party, lang);
    const StkRuling *last = stk_game_last_ruling(game);
    int newest = last ? last->number : 0;
    for (int number = newest; number >= 1 && json_array_size(questions) < MOST_QUESTIONS;
         number--) {
        const StkRuling *ruling = stk_game_ruling_numbered(game, number);
        if (!needs_an_answer(game, ruling, newest))
            continue;
        json_t *question = question_on("block", party, ruling, lang);
        json_object_set_new(question, "guesses", guesses_json(&ruling->move.guess));
        json_array_append_new(questions, question);
    }
    return questions;
}

json_t *stk_state_json(const StkReferee *referee, StkLang lang)
{
    const StkGame *game = stk_referee_game(referee, STK_CURRENT_GAME);
    const StkParty *party = stk_referee_party(referee, STK_CURRENT_GAME);
    json_t *json = stk_game_json(referee, STK_CURRENT_GAME, lang);
    json_object_set_new(json, "game", json_integer(stk_referee_game_count(referee)));
    json_object_set_new(json, "begun", json_boolean(stk_referee_has_begun(referee)));
    json_object_set_new(json, "standing", standing_json(stk_game_state(game)));
    json_object_set_new(json, "questions", questions_json(game, party, lang));
    json_object_set_new(json, "two_hands", stk_json_counted(stk_referee_two_hands(referee)));
    json_object_update_new(json, stk_evening_json(referee, STK_CURRENT_GAME, lang));
    json_object_update_new(json, stk_table_wins_json(referee, NULL));
    return json;
}

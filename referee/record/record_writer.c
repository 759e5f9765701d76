/* The lines that the referee writes to its record. record.c reads them. */
#include <stdlib.h>

#include "referee/core/announce.h"
#include "referee/core/referee_private.h"
#include "referee/json/json.h"
#include "referee/notation/event_json.h"
#include "referee/record/record.h"

static void append(GString *lines, json_t *line)
{
    char *text = json_dumps(line, STK_JSON_FLAGS);
    if (text)
        g_string_append_printf(lines, "%s\n", text);
    free(text);
    json_decref(line);
}

static void write_line(StkReferee *referee, int game, json_t *line)
{
    if (!referee->journal) {
        json_decref(line);
        return;
    }
    if (game != STK_CURRENT_GAME && game != stk_referee_game_count(referee))
        json_object_set_new(line, "game", json_integer(game));
    g_autoptr(GString) text = g_string_new(NULL);
    append(text, line);
    stk_journal_queue(referee->journal, text->str);

    int failure = stk_journal_flush(referee->journal);
    if ((failure != 0) == referee->journal_failing)
        return;
    referee->journal_failing = failure != 0;
    stk_announce_notice(referee, -1, failure ? "notice.record_failed" : "notice.record_back",
                        "cause", g_strerror(failure));
}

static json_t *party_line(const char *name, const StkParty *party)
{
    json_t *line = json_pack("{s:s}", "event", name);
    json_object_update_new(line, stk_party_to_json(party));
    return line;
}

static json_t *event_line(const StkGame *game, int id)
{
    json_t *line = json_pack("{s:i}", "id", id);
    json_object_update_new(line, stk_event_to_json(stk_game_event(game, id)));
    return line;
}

static json_t *detail_line(const char *key, json_t *value)
{
    return json_pack("{s:s, s:s, s:O}", "event", "detail", "key", key, "value", value);
}

void stk_record_game(StkReferee *referee)
{
    const StkParty *party = stk_referee_party(referee, STK_CURRENT_GAME);
    write_line(referee, STK_CURRENT_GAME, party_line("game", party));
}

void stk_record_party(StkReferee *referee, int game)
{
    write_line(referee, game, party_line("party", stk_referee_party(referee, game)));
}

void stk_record_newest_event(StkReferee *referee, int game)
{
    const StkGame *played = stk_referee_game(referee, game);
    write_line(referee, game, event_line(played, stk_game_event_count(played)));
}

void stk_record_detail(StkReferee *referee, int game, const char *key, json_t *value)
{
    write_line(referee, game, detail_line(key, value));
}

char *stk_record_text(const StkReferee *referee)
{
    GString *text = g_string_new(NULL);
    append(text,
           json_pack("{s:i, s:s}", STK_RECORD_MAGIC, STK_RECORD_FORMAT, "written_by", STK_VERSION));
    for (int number = 1; number <= stk_referee_game_count(referee); number++) {
        const StkMatch *match = stk_referee_match(referee, number);
        append(text, party_line("game", &match->party));
        for (int id = 1; id <= stk_game_event_count(match->game); id++)
            append(text, event_line(match->game, id));
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach (match->details, key, value)
            append(text, detail_line(key, value));
    }
    return g_string_free(text, FALSE);
}

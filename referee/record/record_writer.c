#include "referee/record/record_writer.h"

#include <stdlib.h>

#include "referee/core/announce.h"
#include "referee/core/referee_private.h"
#include "referee/json/json.h"
#include "referee/notation/event_json.h"
#include "referee/record/record.h"

typedef struct {
    StkJournal *journal;
    bool failing;
} RecordWriter;

static void append(GString *lines, json_t *line)
{
    char *text = json_dumps(line, STK_JSON_FLAGS);
    if (text)
        g_string_append_printf(lines, "%s\n", text);
    free(text);
    json_decref(line);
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

static json_t *change_line(const StkMatch *match, const StkChange *change)
{
    switch (change->kind) {
    case STK_CHANGE_GAME:
        return party_line("game", &match->party);
    case STK_CHANGE_PARTY:
        return party_line("party", &match->party);
    case STK_CHANGE_EVENT:
        return event_line(match->game, stk_game_event_count(match->game));
    default:
        return detail_line(change->key, json_object_get(match->details, change->key));
    }
}

static void write_change(void *user, const StkReferee *referee, const StkChange *change)
{
    RecordWriter *writer = user;
    json_t *line = change_line(stk_referee_match(referee, change->game), change);
    if (change->game != STK_CURRENT_GAME && change->game != stk_referee_game_count(referee))
        json_object_set_new(line, "game", json_integer(change->game));
    g_autoptr(GString) text = g_string_new(NULL);
    append(text, line);
    stk_journal_queue(writer->journal, text->str);

    int failure = stk_journal_flush(writer->journal);
    if ((failure != 0) == writer->failing)
        return;
    writer->failing = failure != 0;
    stk_announce_notice(referee, -1, failure ? "notice.record_failed" : "notice.record_back",
                        "cause", g_strerror(failure));
}

static void free_writer(void *user)
{
    RecordWriter *writer = user;
    stk_journal_free(writer->journal);
    g_free(writer);
}

void stk_record_follow(StkReferee *referee, StkJournal *journal)
{
    RecordWriter *writer = g_new0(RecordWriter, 1);
    writer->journal = journal;
    stk_referee_set_recorder(referee, (StkRecorder){write_change, free_writer, writer});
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

#include "referee/record/record_writer.h"

#include <stdlib.h>

#include "referee/core/announce.h"
#include "referee/core/referee_private.h"
#include "referee/json/json.h"
#include "referee/notation/event_json.h"
#include "referee/record/record.h"
#include "referee/record/video_link.h"

typedef struct {
    const StkReferee *referee;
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

static json_t *event_line(const StkMatch *match, int id)
{
    json_t *line = json_pack("{s:i}", "id", id);
    json_object_update_new(line, stk_event_to_json(stk_game_event(match->game, id)));
    json_object_update_missing(line, stk_match_marks(match, id));
    return line;
}

static json_t *detail_line(const StkMatch *match, const char *key, const char *path)
{
    return json_pack("{s:s, s:s, s:o}", "event", "detail", "key", key, "value",
                     stk_detail_for_record(match->details, key, path));
}

static json_t *change_line(const StkMatch *match, const StkChange *change, const char *path)
{
    switch (change->kind) {
    case STK_CHANGE_GAME:
        return party_line("game", &match->party);
    case STK_CHANGE_PARTY:
        return party_line("party", &match->party);
    case STK_CHANGE_EVENT:
        return event_line(match, stk_game_event_count(match->game));
    default:
        return detail_line(match, change->key, path);
    }
}

/* Sync tools put a copy in a file's place, and lines would go on into a file that has no name. */
static int catch_up(RecordWriter *writer, char **aside)
{
    if (!stk_journal_is_displaced(writer->journal))
        return stk_journal_flush(writer->journal);
    g_autofree char *text = stk_record_text_for(writer->referee, stk_journal_path(writer->journal));
    return stk_journal_restore(writer->journal, text, aside);
}

static void catch_up_and_tell(RecordWriter *writer)
{
    g_autofree char *aside = NULL;
    int failure = catch_up(writer, &aside);
    g_autofree char *name = aside ? g_filename_display_basename(aside) : NULL;
    if (name)
        stk_announce_notice(writer->referee, -1, "notice.record_replaced", "file", name);
    if ((failure != 0) == writer->failing)
        return;
    writer->failing = failure != 0;
    stk_announce_notice(writer->referee, -1,
                        failure ? "notice.record_failed" : "notice.record_back", "cause",
                        g_strerror(failure));
}

static void write_change(void *user, const StkReferee *referee, const StkChange *change)
{
    RecordWriter *writer = user;
    json_t *line = change_line(stk_referee_match(referee, change->game), change,
                               stk_journal_path(writer->journal));
    if (change->game != STK_CURRENT_GAME && change->game != stk_referee_game_count(referee))
        json_object_set_new(line, "game", json_integer(change->game));
    g_autoptr(GString) text = g_string_new(NULL);
    append(text, line);
    stk_journal_queue(writer->journal, text->str);
    catch_up_and_tell(writer);
}

static void free_writer(void *user)
{
    RecordWriter *writer = user;
    g_autofree char *aside = NULL;
    catch_up(writer, &aside);
    stk_journal_free(writer->journal);
    g_free(writer);
}

void stk_record_follow(StkReferee *referee, StkJournal *journal)
{
    RecordWriter *writer = g_new0(RecordWriter, 1);
    writer->referee = referee;
    writer->journal = journal;
    stk_referee_set_recorder(referee, (StkRecorder){write_change, free_writer, writer});
}

void stk_record_check(const StkReferee *referee)
{
    if (referee->recorder.write == write_change)
        catch_up_and_tell(referee->recorder.user);
}

const char *stk_record_path(const StkReferee *referee)
{
    const RecordWriter *writer = referee->recorder.user;
    return referee->recorder.write == write_change ? stk_journal_path(writer->journal) : NULL;
}

char *stk_record_text(const StkReferee *referee)
{
    return stk_record_text_for(referee, NULL);
}

char *stk_record_text_for(const StkReferee *referee, const char *path)
{
    GString *text = g_string_new(NULL);
    append(text,
           json_pack("{s:i, s:s}", STK_RECORD_MAGIC, STK_RECORD_FORMAT, "written_by", STK_VERSION));
    for (int number = 1; number <= stk_referee_game_count(referee); number++) {
        const StkMatch *match = stk_referee_match(referee, number);
        append(text, party_line("game", &match->party));
        for (int id = 1; id <= stk_game_event_count(match->game); id++)
            append(text, event_line(match, id));
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach (match->details, key, value)
            append(text, detail_line(match, key, path));
    }
    return g_string_free(text, FALSE);
}

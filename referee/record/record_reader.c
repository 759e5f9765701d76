#include "referee/record/record_reader.h"

#include <string.h>

#include "referee/core/referee_private.h"
#include "referee/error.h"
#include "referee/notation/block_json.h"
#include "referee/notation/event_json.h"
#include "referee/record/record_writer.h"
#include "referee/text/text_file.h"
#include "referee/text/words.h"

enum {
    MOST_GAMES = 2000, /* keeps memory bounded; the size limit is reached first by real games */
};

typedef struct {
    const char *text;
    size_t length;
    size_t start; /* of the line in hand */
    size_t end;   /* past its newline */
    int number;
} Lines;

static Lines lines_of(const char *text, size_t length)
{
    size_t mark = strlen(STK_UTF8_MARK);
    bool marked = length >= mark && memcmp(text, STK_UTF8_MARK, mark) == 0;
    return (Lines){.text = text, .length = length, .end = marked ? mark : 0};
}

/* A power cut can leave the end of a file filled with zeros. */
static bool is_blank(const char *text, size_t from, size_t to)
{
    for (size_t at = from; at < to; at++)
        if (text[at] != '\0' && !g_ascii_isspace(text[at]))
            return false;
    return true;
}

static bool next_line(Lines *lines)
{
    while (lines->end < lines->length) {
        lines->start = lines->end;
        const char *newline =
            memchr(lines->text + lines->start, '\n', lines->length - lines->start);
        lines->end = newline ? (size_t)(newline - lines->text) + 1 : lines->length;
        lines->number++;
        if (!is_blank(lines->text, lines->start, lines->end))
            return true;
    }
    return false;
}

static json_t *parse_line(const Lines *lines)
{
    return json_loadb(lines->text + lines->start, lines->end - lines->start, 0, NULL);
}

bool stk_record_has_header(const char *text, size_t length)
{
    Lines lines = lines_of(text, length);
    json_auto_t *header = next_line(&lines) ? parse_line(&lines) : NULL;
    return json_integer_value(json_object_get(header, STK_RECORD_MAGIC)) >= 1;
}

static bool read_header(Lines *lines, const char *name, GError **error)
{
    if (!next_line(lines))
        return STK_BAD_INPUT(error, "%s is empty; give a record that --record wrote", name);
    if (!stk_record_has_header(lines->text, lines->length))
        return STK_BAD_INPUT(error, "%s is not a game record; give a file that --record wrote",
                             name);
    json_auto_t *header = parse_line(lines);
    json_int_t format = json_integer_value(json_object_get(header, STK_RECORD_MAGIC));
    const char *writer = json_string_value(json_object_get(header, "written_by"));
    if (format > STK_RECORD_FORMAT)
        return STK_BAD_INPUT(error,
                             "%s has format %" JSON_INTEGER_FORMAT " and was written by a newer "
                             "stacko (%s); this version reads format %d, so update it",
                             name, format, writer ? writer : "version unknown", STK_RECORD_FORMAT);
    return true;
}

static bool read_game(StkReferee **referee, const json_t *line, GError **error)
{
    StkParty party;
    if (!stk_party_from_json(line, &party, error))
        return false;
    if (!*referee)
        *referee = stk_referee_new(&party);
    else if (stk_referee_game_count(*referee) < MOST_GAMES)
        stk_referee_open_match(*referee, &party);
    else
        return STK_BAD_INPUT(error, "a record holds at most %d games", MOST_GAMES);
    return true;
}

static bool read_party(StkReferee *referee, int game, const json_t *line, GError **error)
{
    StkParty party;
    if (!stk_party_from_json(line, &party, error))
        return false;
    stk_referee_set_party_of(referee, game, &party);
    return true;
}

static bool read_detail(StkReferee *referee, int game, const json_t *line, GError **error)
{
    const char *key = json_string_value(json_object_get(line, "key"));
    json_t *value = json_object_get(line, "value");
    if (!key || !value)
        return STK_BAD_INPUT(error, "a detail needs a \"key\" and a \"value\"");
    stk_referee_set_detail_of(referee, game, key, json_incref(value));
    return true;
}

static bool read_event(StkGame *game, const json_t *line, GError **error)
{
    StkEvent event;
    StkTower tower;
    if (!stk_event_from_json(line, &event, &tower, error))
        return false;
    /* Amendments go by id, so after a lost line they would hit the wrong moves. */
    const json_t *id = json_object_get(line, "id");
    int expected = stk_game_event_count(game) + 1;
    if (id && json_integer_value(id) != expected)
        return STK_BAD_INPUT(error, "event %d of the game should come here", expected);
    StkRefusal refusal = stk_game_restore(game, &event);
    if (refusal != STK_ACCEPTED)
        return STK_BAD_INPUT(error, "%s", stk_words_refusal(STK_LANG_EN, refusal));
    return true;
}

static bool read_line(StkReferee **referee, const json_t *line, GError **error)
{
    const char *kind = json_string_value(json_object_get(line, "event"));
    if (!line)
        return STK_BAD_INPUT(error, "this is not JSON");
    if (g_strcmp0(kind, "game") == 0)
        return read_game(referee, line, error);
    if (!*referee)
        return STK_BAD_INPUT(error, "the \"game\" line is missing");
    int game = STK_CURRENT_GAME;
    if (!stk_json_get_count(line, "game", stk_referee_game_count(*referee), &game, error))
        return false;
    if (g_strcmp0(kind, "party") == 0)
        return read_party(*referee, game, line, error);
    if (g_strcmp0(kind, "detail") == 0)
        return read_detail(*referee, game, line, error);
    return read_event(stk_referee_match(*referee, game)->game, line, error);
}

static bool read_body(Lines *lines, StkReferee **referee, const char *name, bool *torn,
                      GError **error)
{
    while (next_line(lines)) {
        json_auto_t *line = parse_line(lines);
        *torn = !line && is_blank(lines->text, lines->end, lines->length);
        if (*torn)
            break;
        g_autoptr(GError) cause = NULL;
        if (!read_line(referee, line, &cause))
            return STK_BAD_INPUT(error,
                                 "%s is damaged at line %d: %s; mend that line, or cut the "
                                 "file short there",
                                 name, lines->number, cause->message);
    }
    return *referee || STK_BAD_INPUT(error, "%s holds no game; give another record", name);
}

StkReferee *stk_record_read(const char *text, size_t length, const char *name, size_t *kept,
                            char **warning, GError **error)
{
    Lines lines = lines_of(text, length);
    g_autoptr(StkReferee) referee = NULL;
    bool torn = false;
    if (!read_header(&lines, name, error) || !read_body(&lines, &referee, name, &torn, error))
        return NULL;
    for (int game = 1; game <= stk_referee_game_count(referee); game++)
        stk_game_replay(stk_referee_match(referee, game)->game);

    *kept = torn ? lines.start : length;
    while (*kept > 0 && text[*kept - 1] == '\0')
        --*kept;
    if (torn && warning)
        *warning = g_strdup_printf("the last line of %s (line %d) was cut short, and is left out",
                                   name, lines.number);
    return g_steal_pointer(&referee);
}

#define _GNU_SOURCE /* memmem() */
#include "referee/record/record_reader.h"

#include <string.h>

#include "referee/core/referee_private.h"
#include "referee/core/witness.h"
#include "referee/error.h"
#include "referee/notation/arm_json.h"
#include "referee/notation/block_json.h"
#include "referee/notation/event_json.h"
#include "referee/parallel.h"
#include "referee/record/record_writer.h"
#include "referee/record/tower_line.h"
#include "referee/text/text_file.h"
#include "referee/text/words.h"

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
    else
        stk_referee_open_match(*referee, &party);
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

static bool read_event(StkMatch *match, const json_t *line, GError **error)
{
    StkGame *game = match->game;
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
    StkEventMarks marks = {json_string_value(json_object_get(line, "request")),
                           json_is_true(json_object_get(line, "step")),
                           stk_arm_from_json(json_object_get(line, "arm")),
                           json_is_true(json_object_get(line, "inferred"))};
    stk_match_set_marks(match, expected, marks);
    return true;
}

/* False leaves the line to be parsed, which also names what is wrong with it. */
static bool read_tower_quickly(StkReferee *referee, const Lines *lines)
{
    StkGame *game = referee ? stk_referee_match(referee, STK_CURRENT_GAME)->game : NULL;
    int id = 0;
    StkEvent event;
    StkTower tower;
    return game &&
           stk_tower_line_read(lines->text + lines->start, lines->end - lines->start, &id, &event,
                               &tower) &&
           id == stk_game_event_count(game) + 1 && stk_game_restore(game, &event) == STK_ACCEPTED;
}

static bool is_kind(const json_t *line, const char *kind)
{
    return g_strcmp0(json_string_value(json_object_get(line, "event")), kind) == 0;
}

/* Any line but the one that opens a game. */
static bool read_into_game(StkReferee *referee, int game, const json_t *line, GError **error)
{
    if (!line)
        return STK_BAD_INPUT(error, "this is not JSON");
    if (is_kind(line, "party"))
        return read_party(referee, game, line, error);
    if (is_kind(line, "detail"))
        return read_detail(referee, game, line, error);
    return read_event(stk_referee_match(referee, game), line, error);
}

/* Which of the `count` games so far the line belongs to. */
static bool find_game(const json_t *line, int count, int *game, GError **error)
{
    if (count == 0)
        return STK_BAD_INPUT(error, "the \"game\" line is missing");
    *game = 0;
    if (!stk_json_get_count(line, "game", count, game, STK_LANG_EN, error))
        return false;
    *game = *game ? *game : count;
    return true;
}

static bool read_line(StkReferee **referee, const json_t *line, GError **error)
{
    if (is_kind(line, "game"))
        return read_game(referee, line, error);
    int game = 0;
    return find_game(line, *referee ? stk_referee_game_count(*referee) : 0, &game, error) &&
           read_into_game(*referee, game, line, error);
}

static bool blame_line(const Lines *lines, const char *name, const GError *cause, GError **error)
{
    return STK_BAD_INPUT(
        error, "%s is damaged at line %d: %s; mend that line, or cut the file short there", name,
        lines->number, cause->message);
}

static bool fail_for_no_game(const char *name, GError **error)
{
    return STK_BAD_INPUT(error, "%s holds no game; give another record", name);
}

/* Whether the line in hand is the last, and was cut short. */
static bool is_torn(const Lines *lines, const char *name, char **warning)
{
    if (!is_blank(lines->text, lines->end, lines->length))
        return false;
    json_auto_t *line = parse_line(lines);
    if (!line && warning)
        *warning = g_strdup_printf("the last line of %s (line %d) was cut short, and is left out",
                                   name, lines->number);
    return !line;
}

static void replay(StkMatch *match)
{
    stk_game_replay(match->game);
    stk_match_witness(match);
}

StkReferee *stk_record_read(const char *text, size_t length, const char *name, size_t *kept,
                            char **warning, GError **error)
{
    Lines lines = lines_of(text, length);
    if (!read_header(&lines, name, error))
        return NULL;
    g_autoptr(StkReferee) referee = NULL;
    bool torn = false;
    while (next_line(&lines)) {
        torn = is_torn(&lines, name, referee ? warning : NULL);
        if (torn)
            break;
        if (read_tower_quickly(referee, &lines))
            continue;
        json_auto_t *line = parse_line(&lines);
        g_autoptr(GError) cause = NULL;
        if (!read_line(&referee, line, &cause)) {
            blame_line(&lines, name, cause, error);
            return NULL;
        }
    }
    if (!referee) {
        fail_for_no_game(name, error);
        return NULL;
    }
    for (int game = 1; game <= stk_referee_game_count(referee); game++)
        replay(stk_referee_match(referee, game));

    *kept = torn ? lines.start : length;
    while (*kept > 0 && text[*kept - 1] == '\0')
        --*kept;
    return g_steal_pointer(&referee);
}

/* A late correction may be of any earlier game. Only a line with "game" in it can open a game or
 * name one, so the others need no parsing yet. */
static bool sort_line(const Lines *lines, GPtrArray *games, GError **error)
{
    static const char WORD[] = "\"game\"";
    bool names_game =
        memmem(lines->text + lines->start, lines->end - lines->start, WORD, strlen(WORD));
    json_auto_t *line = names_game ? parse_line(lines) : NULL;
    if (is_kind(line, "game"))
        g_ptr_array_add(games, g_array_new(FALSE, FALSE, sizeof(Lines)));
    int game = 0;
    if (!find_game(is_kind(line, "game") ? NULL : line, (int)games->len, &game, error))
        return false;
    g_array_append_vals(games->pdata[game - 1], lines, 1);
    return true;
}

static StkReferee *read_one_game(const GArray *own_lines, const char *name, GError **error)
{
    g_autoptr(StkReferee) referee = NULL;
    for (guint i = 0; i < own_lines->len; i++) {
        const Lines *lines = &g_array_index(own_lines, Lines, i);
        if (read_tower_quickly(referee, lines))
            continue;
        json_auto_t *line = parse_line(lines);
        g_autoptr(GError) cause = NULL;
        if (!(referee ? read_into_game(referee, 1, line, &cause)
                      : read_game(&referee, line, &cause))) {
            blame_line(lines, name, cause, error);
            return NULL;
        }
    }
    replay(stk_referee_match(referee, 1));
    return g_steal_pointer(&referee);
}

typedef struct {
    const GPtrArray *games;
    const char *name;
    StkGameVisitor visit;
    void *user;
    GError **faults; /* of each game */
} GameVisit;

static void visit_game(void *data, guint index)
{
    const GameVisit *visit = data;
    g_autoptr(StkReferee) referee =
        read_one_game(visit->games->pdata[index], visit->name, &visit->faults[index]);
    if (referee)
        visit->visit(visit->user, referee, (int)index + 1);
}

bool stk_record_read_singly(const char *text, size_t length, const char *name, StkGameVisitor visit,
                            void *user, char **warning, GError **error)
{
    Lines lines = lines_of(text, length);
    if (!read_header(&lines, name, error))
        return false;
    g_autoptr(GPtrArray) games = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (next_line(&lines) && !is_torn(&lines, name, warning)) {
        g_autoptr(GError) cause = NULL;
        if (!sort_line(&lines, games, &cause))
            return blame_line(&lines, name, cause, error);
    }
    g_autofree GError **faults = g_new0(GError *, games->len);
    stk_parallel_for(games->len, visit_game, &(GameVisit){games, name, visit, user, faults});
    bool is_whole = games->len > 0 || fail_for_no_game(name, error);
    for (guint i = 0; i < games->len; i++) {
        if (faults[i])
            g_propagate_error(is_whole ? error : NULL, faults[i]);
        is_whole &= !faults[i];
    }
    return is_whole;
}

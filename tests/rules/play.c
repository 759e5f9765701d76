#include "tests/rules/play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT_SIZE = 512,
};

static const char COLOURS[] = "RBGYW";
static const char FACES[] = "1234SVD";

StkGame *game;

static int index_in(const char *letters, char letter)
{
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (int)(found - letters) : -1;
}

static StkPlace place_after(const char *word, char mark)
{
    const char *at = strchr(word, mark);
    return at ? (StkPlace){at[1] - '0', at[2] - '0'} : (StkPlace){0, 0};
}

static StkMove move_of(const char *word)
{
    StkColour colour = index_in(COLOURS, word[0]);
    StkMove result = stk_move_by_hand((StkBlock){colour, index_in(FACES, word[1])});
    const char *doubt = strchr(word, '?');
    if (doubt) {
        result.sure = result.guess.sure = false;
        result.guess.colour_sure = doubt[1] != '?';
        result.guess.runner_up = (StkBlock){colour, index_in(FACES, doubt[1])};
    }
    result.from = place_after(word, '@');
    result.to = place_after(word, '>');
    result.seen_id = 1;
    return result;
}

static bool starts(const char *word, const char *prefix)
{
    return strncmp(word, prefix, strlen(prefix)) == 0;
}

StkEvent event_of(const char *word)
{
    static const struct {
        const char *prefix;
        StkEventKind kind;
    } kinds[] = {{"uno", STK_EVENT_UNO},       {"roll", STK_EVENT_ROLL},
                 {"turn", STK_EVENT_TURN},     {"lift", STK_EVENT_LIFTED},
                 {"back", STK_EVENT_PUT_BACK}, {"replace", STK_EVENT_REPLACED},
                 {"fall", STK_EVENT_FALL},     {"", STK_EVENT_LAID}};
    size_t kind = 0;
    while (!starts(word, kinds[kind].prefix))
        kind++;
    StkEvent event = stk_event(kinds[kind].kind);
    const char *first = strchr(word, ':');
    const char *last = strrchr(word, ':');
    if (event.kind == STK_EVENT_LAID)
        event.move = move_of(word);
    if (first && last) {
        event.player = (int)strtol(first + 1, NULL, 10);
        event.colour = index_in("rbgy", last[1]);
        event.roll = index_in("rbgyvd", last[1]);
        event.cause = index_in("lu", last[1]) + 1;
    }
    return event;
}

StkTower tower_of(const char *layers)
{
    StkTower tower = {.layers = 1};
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%s", layers);
    int slot = 0;
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        if (*word == '/') {
            tower.layers++;
            slot = 0;
        } else {
            tower.slots[tower.layers - 1][slot++] = (StkSlot){*word != '-', move_of(word).guess};
        }
    }
    return tower;
}

StkRefusal attempt(const char *word)
{
    StkEvent event = event_of(word);
    const StkRuling *last = stk_game_last_ruling(game);
    event.target = last ? last->id : 0;
    return stk_game_add(game, &event);
}

void then(const char *events)
{
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%s", events);
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        EXPECT(attempt(word) == STK_ACCEPTED ? word : "refused", word);
}

void play_by(unsigned rules, int players, const char *events)
{
    stk_game_free(game);
    game = stk_game_new((StkSetup){players, rules});
    then(events);
}

void play(int players, const char *events)
{
    play_by(0, players, events);
}

void play_on(const char *tower, int players, const char *events)
{
    play(players, "");
    StkTower opening = tower_of(tower);
    StkEvent event = stk_event(STK_EVENT_TOWER);
    event.tower = &opening;
    CU_ASSERT_EQUAL(stk_game_add(game, &event), STK_ACCEPTED);
    then(events);
}

StkRefusal amend(StkEventKind kind, int number, const char *block)
{
    StkEvent event = block ? event_of(block) : stk_event(kind);
    event.kind = kind;
    event.target = move(number)->id;
    return stk_game_add(game, &event);
}

const StkRuling *move(int number)
{
    const StkRuling *ruling = stk_game_ruling_numbered(game, number);
    CU_ASSERT_PTR_NOT_NULL_FATAL(ruling);
    return ruling;
}

const StkState *state(void)
{
    return stk_game_state(game);
}

static int move_count(void)
{
    const StkRuling *last = stk_game_last_ruling(game);
    return last ? last->number : 0;
}

const char *players(void)
{
    static char text[TEXT_SIZE];
    int length = 0;
    text[0] = '\0';
    for (int number = 1; number <= move_count(); number++)
        length += sprintf(text + length, "%s%d", length ? " " : "", move(number)->player);
    return text;
}

const char *verdicts(void)
{
    static char text[TEXT_SIZE];
    for (int number = 1; number <= move_count(); number++)
        text[number - 1] = "+!?"[move(number)->verdict];
    text[move_count()] = '\0';
    return text;
}

const char *next(void)
{
    static char text[TEXT_SIZE];
    StkDemand demand = state()->demand;
    int length = sprintf(text, "%d: ", state()->player);
    if (demand.owed)
        length += sprintf(text + length, "%dx", demand.owed);
    if (demand.colour == STK_COLOUR_UNKNOWN) {
        sprintf(text + length, "any");
        return text;
    }
    length += sprintf(text + length, "%c", COLOURS[demand.colour]);
    if (demand.face != STK_FACE_UNKNOWN)
        length += sprintf(text + length, " %c", FACES[demand.face]);
    sprintf(text + length, "%s", demand.wild ? " W" : "");
    return text;
}

void expect_text(const char *actual, const char *expected, const char *file, unsigned line)
{
    char message[2 * TEXT_SIZE];
    snprintf(message, sizeof message, "expected \"%s\", got \"%s\"", expected, actual);
    CU_assertImplementation(strcmp(actual, expected) == 0, line, message, file, "", CU_FALSE);
}

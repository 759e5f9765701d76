#include "referee/record/tower_line.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_DIGITS = 9, /* so that a number fits an int, and one division rounds as strtod() does */
};

typedef struct {
    const char *at;
    const char *end;
} Cursor;

static inline bool take(Cursor *cursor, const char *text)
{
    size_t length = strlen(text);
    if ((size_t)(cursor->end - cursor->at) < length || memcmp(cursor->at, text, length) != 0)
        return false;
    cursor->at += length;
    return true;
}

/* Appends at most `most` digits to `number`, and returns how many. */
static int take_digits(Cursor *cursor, int most, int *number)
{
    int count = 0;
    for (; count < most && cursor->at < cursor->end && g_ascii_isdigit(*cursor->at); count++)
        *number = 10 * *number + (*cursor->at++ - '0');
    return count;
}

static int take_whole(Cursor *cursor, int *number)
{
    *number = 0;
    return take(cursor, "0") ? 1 : take_digits(cursor, MOST_DIGITS, number);
}

static bool take_real(Cursor *cursor, double *value)
{
    int digits = 0;
    int whole = take_whole(cursor, &digits);
    int decimals =
        whole > 0 && take(cursor, ".") ? take_digits(cursor, MOST_DIGITS - whole, &digits) : 0;
    double unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    *value = digits / unit;
    return decimals > 0;
}

static bool take_flag(Cursor *cursor, bool *flag)
{
    *flag = take(cursor, "true");
    return *flag || take(cursor, "false");
}

static bool take_quoted(Cursor *cursor, const char *name)
{
    const char *at = cursor->at;
    if (at == cursor->end || *at++ != '"')
        return false;
    while (*name && at < cursor->end && *at == *name) {
        at++;
        name++;
    }
    if (*name || at == cursor->end || *at != '"')
        return false;
    cursor->at = at + 1;
    return true;
}

static bool take_colour(Cursor *cursor, StkColour *colour)
{
    for (*colour = 0; *colour < STK_COLOUR_COUNT; ++*colour)
        if (take_quoted(cursor, stk_colour_name(*colour)))
            return true;
    *colour = STK_COLOUR_UNKNOWN;
    return take(cursor, "null");
}

static bool take_face(Cursor *cursor, StkFace *face)
{
    for (*face = 0; *face < STK_FACE_COUNT; ++*face)
        if (take_quoted(cursor, stk_face_name(*face)))
            return true;
    *face = STK_FACE_UNKNOWN;
    return take(cursor, "null");
}

/* The object stays open. */
static bool take_block(Cursor *cursor, StkBlock *block)
{
    return take(cursor, "{\"colour\": ") && take_colour(cursor, &block->colour) &&
           take(cursor, ", \"face\": ") && take_face(cursor, &block->face);
}

static bool take_doubt(Cursor *cursor, bool *colour_sure, StkBlock *runner_up)
{
    return take(cursor, ", \"colour_sure\": ") && take_flag(cursor, colour_sure) &&
           take(cursor, ", \"runner_up\": ") &&
           (take(cursor, "null") || (take_block(cursor, runner_up) && take(cursor, "}")));
}

static bool take_slot(Cursor *cursor, StkSlot *slot)
{
    if (take(cursor, "null"))
        return true;
    StkBlock block;
    bool sure = false;
    bool colour_sure = false;
    double confidence = 0;
    if (!take_block(cursor, &block) || !take(cursor, ", \"sure\": ") || !take_flag(cursor, &sure) ||
        !take(cursor, ", \"confidence\": ") || !take_real(cursor, &confidence))
        return false;
    *slot = (StkSlot){true, stk_move_by_hand(block).guess};
    if (!sure && !take_doubt(cursor, &colour_sure, &slot->guess.runner_up))
        return false;
    slot->guess.sure &= sure;
    slot->guess.colour_sure &= slot->guess.sure || colour_sure;
    slot->guess.confidence = (float)MIN(confidence, 1);
    return take(cursor, "}");
}

static bool take_tower(Cursor *cursor, StkTower *tower)
{
    *tower = (StkTower){0};
    do {
        if (tower->layers == STK_MAX_LAYERS || !take(cursor, "["))
            return false;
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if ((slot > 0 && !take(cursor, ", ")) ||
                !take_slot(cursor, &tower->slots[tower->layers][slot]))
                return false;
        tower->layers++;
    } while (take(cursor, "], "));
    return take(cursor, "]]");
}

bool stk_tower_line_read(const char *text, size_t length, int *id, StkEvent *event, StkTower *tower)
{
    Cursor cursor = {text, text + length};
    if (!take(&cursor, "{\"id\": ") || !take_whole(&cursor, id) ||
        !take(&cursor, ", \"event\": \"tower\""))
        return false;
    *event = stk_event(STK_EVENT_TOWER);
    event->tower = tower;
    return (!take(&cursor, ", \"time\": ") || take_real(&cursor, &event->time)) &&
           take(&cursor, ", \"tower\": [") && take_tower(&cursor, tower) && take(&cursor, "}\n") &&
           cursor.at == cursor.end;
}

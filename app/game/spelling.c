#include "app/game/spelling.h"

#include <string.h>

#include "app/text/words.h"

enum {
    LONGEST_BLOCK = 64, /* bytes; "нил ягаан Жокер" has 28 */
};

/* In lower case, without the spaces and dashes that people put between words. */
static char *squeezed(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *result = g_utf8_strdown(valid, -1);
    char *end = result;
    for (const char *at = result; *at; at++)
        if (!strchr(" \t-_", *at))
            *end++ = *at;
    *end = '\0';
    return result;
}

static bool is_same(const char *text, const char *word)
{
    g_autofree char *a = squeezed(text);
    g_autofree char *b = squeezed(word);
    return g_str_equal(a, b);
}

StkColour stk_spelled_colour(const char *text)
{
    static const char *const initials[STK_COLOUR_COUNT] = {"r", "b", "g", "y", "p"};
    for (StkColour colour = 0; colour < STK_COLOUR_COUNT; colour++)
        for (StkLang lang = 0; lang < STK_LANG_COUNT; lang++)
            if (is_same(text, stk_words_colour(lang, colour)) || is_same(text, initials[colour]))
                return colour;
    return STK_COLOUR_UNKNOWN;
}

StkFace stk_spelled_face(const char *text)
{
    static const char *const initials[STK_FACE_COUNT] = {"1", "2", "3", "4", "s", "v", "d", "w"};
    for (StkFace face = 0; face < STK_FACE_COUNT; face++) {
        if (is_same(text, stk_face_name(face)) || is_same(text, initials[face]))
            return face;
        for (StkLang lang = 0; lang < STK_LANG_COUNT; lang++)
            if (is_same(text, stk_words_face(lang, face)))
                return face;
    }
    return is_same(text, "+2") ? STK_DRAW_TWO : STK_FACE_UNKNOWN;
}

StkBlock stk_spelled_block(const char *text)
{
    if (stk_spelled_face(text) == STK_WILD)
        return (StkBlock){STK_PURPLE, STK_WILD};
    for (size_t split = 1; split < MIN(strlen(text), LONGEST_BLOCK); split++) {
        g_autofree char *head = g_strndup(text, split);
        StkBlock block = {stk_spelled_colour(head), stk_spelled_face(text + split)};
        bool known = block.colour != STK_COLOUR_UNKNOWN && block.face != STK_FACE_UNKNOWN;
        if (known && (block.colour == STK_PURPLE) == (block.face == STK_WILD))
            return block;
    }
    return (StkBlock){STK_COLOUR_UNKNOWN, STK_FACE_UNKNOWN};
}

StkRoll stk_spelled_roll(const char *text)
{
    StkFace face = stk_spelled_face(text);
    if (face == STK_REVERSE || face == STK_DRAW_TWO)
        return face == STK_REVERSE ? STK_ROLL_REVERSE : STK_ROLL_DRAW_TWO;
    for (StkRoll roll = STK_ROLL_RED_ONE; roll <= STK_ROLL_YELLOW_FOUR; roll++) {
        StkBlock side = {(StkColour)roll, (StkFace)roll};
        if (face == side.face || stk_spelled_colour(text) == side.colour ||
            stk_block_equal(stk_spelled_block(text), side))
            return roll;
    }
    return STK_ROLL_UNKNOWN;
}

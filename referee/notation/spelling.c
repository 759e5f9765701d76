#include "referee/notation/spelling.h"

#include <string.h>

#include "referee/text/words.h"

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

/* Every spelling, squeezed, with its value plus one: "not found" then comes out as unknown. */
typedef struct {
    GHashTable *colours;
    GHashTable *faces;
} Dictionary;

static void learn(GHashTable *words, const char *word, int value)
{
    g_hash_table_insert(words, squeezed(word), GINT_TO_POINTER(value + 1));
}

static gpointer write_dictionary(gpointer unused G_GNUC_UNUSED)
{
    static const char *const colour_initials[STK_COLOUR_COUNT] = {"r", "b", "g", "y", "p"};
    static const char *const face_initials[STK_FACE_COUNT] = {"1", "2", "3", "4",
                                                              "s", "v", "d", "w"};
    static Dictionary all;
    all.colours = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    all.faces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (StkColour colour = 0; colour < STK_COLOUR_COUNT; colour++) {
        learn(all.colours, colour_initials[colour], colour);
        for (StkLang lang = 0; lang < STK_LANG_COUNT; lang++)
            learn(all.colours, stk_words_colour(lang, colour), colour);
    }
    for (StkFace face = 0; face < STK_FACE_COUNT; face++) {
        learn(all.faces, face_initials[face], face);
        learn(all.faces, stk_face_name(face), face);
        for (StkLang lang = 0; lang < STK_LANG_COUNT; lang++)
            learn(all.faces, stk_words_face(lang, face), face);
    }
    learn(all.faces, "+2", STK_DRAW_TWO);
    return &all;
}

static const Dictionary *dictionary(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, write_dictionary, NULL);
}

static int look_up(GHashTable *words, const char *text)
{
    g_autofree char *word = squeezed(text);
    return GPOINTER_TO_INT(g_hash_table_lookup(words, word)) - 1;
}

StkColour stk_spelled_colour(const char *text)
{
    return look_up(dictionary()->colours, text);
}

StkFace stk_spelled_face(const char *text)
{
    return look_up(dictionary()->faces, text);
}

StkBlock stk_spelled_block(const char *text)
{
    if (stk_spelled_face(text) == STK_WILD)
        return (StkBlock){STK_PURPLE, STK_WILD};
    size_t length = strlen(text);
    for (size_t split = 1; split < length && length <= LONGEST_BLOCK; split++) {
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

/* stk_print_tower(): each block is named in words too, so that colour is never the only cue. */
#include "app/cli/print.h"

#include "app/cli/terminal.h"
#include "referee/text/words.h"

enum {
    NARROWEST_BLOCK = 10, /* columns */
};

/* From the terminal's 256 colours, which themes leave alone; the ink is what reads best on each. */
static const char *paint_of(StkColour colour)
{
    static const char *const paints[STK_COLOUR_COUNT] = {
        "\033[1;38;5;231;48;5;160m", "\033[1;38;5;231;48;5;26m", "\033[1;38;5;231;48;5;28m",
        "\033[1;38;5;16;48;5;220m",  "\033[1;38;5;231;48;5;91m",
    };
    return colour == STK_COLOUR_UNKNOWN ? "\033[7m" : paints[colour];
}

static char *label_of(const StkGuess *guess, StkLang lang)
{
    g_autofree char *words = guess->block.face == STK_FACE_UNKNOWN
                                 ? g_strdup(stk_words_colour(lang, guess->block.colour))
                                 : stk_words_block(lang, guess->block);
    return g_strconcat(words, guess->sure ? "" : " ?", NULL);
}

static int widest_label(const StkTower *tower, StkLang lang)
{
    int widest = NARROWEST_BLOCK;
    for (int layer = 0; layer < tower->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            const StkSlot *here = &tower->slots[layer][slot];
            g_autofree char *label = here->filled ? label_of(&here->guess, lang) : g_strdup("");
            widest = MAX(widest, (int)g_utf8_strlen(label, -1));
        }
    }
    return widest;
}

static void append_slot(GString *line, const StkSlot *slot, int width, bool in_colour, StkLang lang)
{
    if (!slot->filled) {
        g_string_append_printf(line, " %*s", width + 2, "");
        return;
    }
    g_autofree char *label = label_of(&slot->guess, lang);
    int spare = width - (int)g_utf8_strlen(label, -1);
    g_string_append_printf(line, " %s%s%*s%s%*s%s",
                           in_colour ? paint_of(slot->guess.block.colour) : "",
                           in_colour ? " " : "[", spare / 2, "", label, spare - spare / 2, "",
                           in_colour ? " \033[0m" : "]");
}

void stk_print_tower(FILE *stream, const StkTower *tower, StkLang lang)
{
    bool in_colour = stk_terminal_has_colour(stream);
    int width = widest_label(tower, lang);
    for (int layer = tower->layers; layer >= 1; layer--) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (int slot = 0; slot < STK_SLOTS; slot++)
            append_slot(line, &tower->slots[layer - 1][slot], width, in_colour, lang);
        fprintf(stream, "%3d %s\n", layer, g_strchomp(line->str));
    }
}

/* The quick reader of `tower` lines never differs from the JSON one. */
#include <string.h>

#include "referee/notation/event_json.h"
#include "referee/record/record.h"
#include "referee/record/tower_line.h"
#include "tests/game/harness.h"

static bool same_guess(const StkGuess *a, const StkGuess *b)
{
    return stk_block_equal(a->block, b->block) && stk_block_equal(a->runner_up, b->runner_up) &&
           a->confidence == b->confidence && a->sure == b->sure && a->colour_sure == b->colour_sure;
}

/* Returns whether the quick reader took the line. */
static bool expect_agreement(const char *line, size_t length)
{
    g_autofree char *unterminated = g_memdup2(line, length);
    int id = 0;
    StkEvent quick;
    StkTower quick_tower;
    if (!stk_tower_line_read(unterminated, length, &id, &quick, &quick_tower))
        return false;
    json_auto_t *json = json_loadb(line, length, 0, NULL);
    StkEvent parsed;
    StkTower tower;
    CU_ASSERT_FATAL(stk_event_from_json(json, &parsed, &tower, NULL));
    CU_ASSERT_EQUAL(id, json_integer_value(json_object_get(json, "id")));
    CU_ASSERT(quick.kind == parsed.kind && quick.time == parsed.time);
    CU_ASSERT_EQUAL(quick_tower.layers, tower.layers);
    for (int layer = 0; layer < tower.layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            const StkSlot *ours = &quick_tower.slots[layer][slot];
            CU_ASSERT_EQUAL(ours->filled, tower.slots[layer][slot].filled);
            CU_ASSERT(same_guess(&ours->guess, &tower.slots[layer][slot].guess));
        }
    }
    return true;
}

/* As the record's writer has it. */
static char *written_line(void)
{
    const StkBlock unknown = {STK_COLOUR_UNKNOWN, STK_FACE_UNKNOWN};
    const StkGuess guesses[] = {
        {{STK_RED, STK_ONE}, unknown, 1, true, true},
        {{STK_PURPLE, STK_WILD}, unknown, 0.987F, true, true},
        {{STK_BLUE, STK_DRAW_TWO}, {STK_BLUE, STK_SKIP}, 0.61F, true, false},
        {{STK_GREEN, STK_FACE_UNKNOWN}, {STK_YELLOW, STK_FACE_UNKNOWN}, 0.001F, false, false},
        {unknown, unknown, 0, false, false},
    };
    StkObservation seen = {.kind = STK_SAW_TOWER, .time = 12.345, .tower.layers = 2};
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++)
        seen.tower.slots[i / STK_SLOTS][i % STK_SLOTS] = (StkSlot){true, guesses[i]};
    g_autoptr(StkReferee) writer = stk_referee_new(&(StkParty){.setup.players = 2});
    stk_referee_observe(writer, &seen);
    g_autofree char *record = stk_record_text(writer);
    const char *line = strstr(record, "{\"id\": 1,");
    return g_strndup(line, strcspn(line, "\n") + 1);
}

static void it_takes_what_the_writer_writes(void)
{
    g_autofree char *line = written_line();
    CU_ASSERT(expect_agreement(line, strlen(line)));
}

static void an_edited_line_is_read_alike_or_left_to_the_parser(void)
{
    g_autofree char *line = written_line();
    for (size_t at = 0; line[at]; at++) {
        CU_ASSERT_FALSE(expect_agreement(line, at));
        g_autoptr(GString) shorter = g_string_erase(g_string_new(line), (gssize)at, 1);
        expect_agreement(shorter->str, shorter->len);
        for (const char *other = "0149.e-\" ]},"; *other; other++) {
            g_autoptr(GString) edited = g_string_insert_c(g_string_new(line), (gssize)at, *other);
            expect_agreement(edited->str, edited->len);
            g_string_erase(edited, (gssize)at + 1, 1);
            expect_agreement(edited->str, edited->len);
        }
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(it_takes_what_the_writer_writes),
        TEST(an_edited_line_is_read_alike_or_left_to_the_parser),
    };
    return RUN_SUITE(cases);
}

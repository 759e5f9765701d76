/* Every section of the message catalogue, whoever wrote it. */
#include <string.h>

#include "referee/embedded.h"
#include "referee/text/words.h"
#include "tests/game/harness.h"

extern const StkEmbedded stk_message_sections[];

static bool has_every_placeholder_of(const char *text, const char *model)
{
    for (const char *open = strchr(model, '{'); open; open = strchr(open + 1, '{')) {
        g_autofree char *placeholder = g_strndup(open, strcspn(open, "}") + 1);
        if (!strstr(text, placeholder))
            return false;
    }
    return true;
}

static bool is_translated(const json_t *entry)
{
    const char *english = json_string_value(json_object_get(entry, "en"));
    for (StkLang lang = 0; lang < STK_LANG_COUNT; lang++) {
        const char *text = json_string_value(json_object_get(entry, stk_lang_code(lang)));
        if (!english || !text || !*text || !has_every_placeholder_of(text, english) ||
            !has_every_placeholder_of(english, text))
            return false;
    }
    return true;
}

/* Frees `text`. A key that is missing would show as itself, with its dot. */
static void expect_words(char *text)
{
    EXPECT(strpbrk(text, ".{?") ? text : "words", "words");
    g_free(text);
}

static void each_key_stands_once_with_the_same_placeholders_in_every_language(void)
{
    json_auto_t *seen = json_object();
    for (const StkEmbedded *file = stk_message_sections; file->name; file++) {
        json_auto_t *section = json_loads(file->data, JSON_REJECT_DUPLICATES, NULL);
        EXPECT(section ? "valid" : file->name, "valid");
        const char *key = NULL;
        json_t *entry = NULL;
        json_object_foreach (section, key, entry) {
            EXPECT(!json_object_get(seen, key) && is_translated(entry) ? "right" : key, "right");
            json_object_set(seen, key, entry);
        }
    }
    json_auto_t *served = stk_text_catalogue(STK_LANG_MN);
    CU_ASSERT_EQUAL(json_object_size(served), json_object_size(seen));
}

static void every_reason_refusal_and_demand_has_words(void)
{
    for (StkReason reason = 1; reason < STK_REASON_COUNT; reason++)
        expect_words(stk_words_reason(STK_LANG_MN, &(StkRuling){.reason = reason}));
    for (StkRefusal refusal = 1; refusal < STK_REFUSAL_COUNT; refusal++)
        expect_words(g_strdup(stk_words_refusal(STK_LANG_MN, refusal)));
    for (int owed = 0; owed <= 2; owed++) {
        for (StkFace face = STK_FACE_UNKNOWN; face < STK_WILD; face++) {
            StkDemand demand = {STK_DEMAND_MATCH, STK_RED, face, true, owed};
            expect_words(stk_words_demand(STK_LANG_EN, demand));
            expect_words(stk_words_demand_spoken(STK_LANG_EN, demand));
        }
    }
}

static void a_name_that_looks_like_a_placeholder_stays_a_name(void)
{
    g_autofree char *text =
        stk_text_format(STK_LANG_EN, "call.named", "player", "{colour}%s", "colour", "red", NULL);
    EXPECT(text, "{colour}%s names red");
}

static void languages_are_found_by_tag_or_locale(void)
{
    StkLang lang = STK_LANG_EN;
    CU_ASSERT(stk_lang_parse("mn_MN.UTF-8", &lang) && lang == STK_LANG_MN);
    CU_ASSERT(!stk_lang_parse("mni", &lang) && lang == STK_LANG_MN);
    g_setenv("LANGUAGE", "de:mn:en", TRUE);
    CU_ASSERT_EQUAL(stk_lang_from_locale(), STK_LANG_MN);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_key_stands_once_with_the_same_placeholders_in_every_language),
        TEST(every_reason_refusal_and_demand_has_words),
        TEST(a_name_that_looks_like_a_placeholder_stays_a_name),
        TEST(languages_are_found_by_tag_or_locale),
    };
    return RUN_SUITE(cases);
}

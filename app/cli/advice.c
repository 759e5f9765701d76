#include "app/cli/advice.h"

#include <math.h>

#include "app/cli/terminal.h"
#include "referee/text/words.h"

typedef struct {
    char text[16];
} Digits;

static Digits digits(float value)
{
    Digits result;
    g_snprintf(result.text, sizeof result.text, "%.0f", value);
    return result;
}

/* Takes over `text`. */
static void add(json_t *list, const char *key, char *text)
{
    g_autofree char *safe = stk_terminal_safe(text);
    json_array_append_new(list, json_pack("{s:s, s:s}", "key", key, "text", safe));
    g_free(text);
}

#define SAY(list, lang, key, ...) add(list, key, stk_text_format(lang, key, __VA_ARGS__, NULL))

void stk_advice_add(json_t *list, StkLang lang, const char *key, const char *name,
                    const char *value)
{
    SAY(list, lang, key, name, value);
}

void stk_advice_print(FILE *stream, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        fprintf(stream, "%s\n",
                json_string_value(json_object_get(json_array_get(list, i), "text")));
}

static const char *side_word(StkLang lang, StkSide side)
{
    return stk_text(lang, side == STK_LEFT ? "side.left" : "side.right");
}

/* Without a tower there is nothing to measure, and vision's own reason is the advice. */
static const char *key_without_tower(StkAimFault fault)
{
    static const char *const KEYS[STK_AIM_FAULT_COUNT] = {
        [STK_AIM_NO_TOWER] = "sight.no_tower",    [STK_AIM_NO_COLOUR] = "sight.no_colour",
        [STK_AIM_TOO_DARK] = "sight.too_dark",    [STK_AIM_TOO_FAR] = "sight.too_small",
        [STK_AIM_TOO_STEEP] = "sight.from_above", [STK_AIM_OFF_CORNER] = "sight.not_at_corner",
    };
    return KEYS[fault];
}

json_t *stk_advice_on_aim(const StkAim *aim, StkLang lang)
{
    json_t *list = json_array();
    for (StkAimFault fault = 0; fault < STK_AIM_FAULT_COUNT; fault++) {
        if (!aim->faults[fault])
            continue;
        g_autofree char *key = aim->status == STK_READ_OK
                                   ? g_strconcat("sight.", stk_aim_fault_name(fault), NULL)
                                   : g_strdup(key_without_tower(fault));
        /* The corner lies towards the side that shows less. */
        StkSide corner = aim->off_corner > 0 ? STK_LEFT : STK_RIGHT;
        float degrees = fault == STK_AIM_OFF_CORNER ? fabsf(aim->off_corner) : aim->elevation;
        SAY(list, lang, key, "pixels", digits(floorf(aim->end_pixels)).text, "degrees",
            digits(5 * roundf(degrees / 5)).text, "layers", digits(floorf(aim->room)).text, "side",
            side_word(lang, fault == STK_AIM_GLARE ? aim->glare_side : corner));
    }
    return list;
}

const char *stk_separation_name(StkSeparationGrade grade)
{
    return (const char *[]){"poorly", "enough", "well"}[grade];
}

static char *faces_named(const StkPrint *print, bool taught, StkLang lang)
{
    GString *names = g_string_new(NULL);
    for (StkFace face = 0; face < STK_FACE_COUNT; face++)
        if (print->taught[face] == taught)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   stk_words_face(lang, face));
    return g_string_free(names, FALSE);
}

static void tell_of_print(json_t *list, const StkCalibration *result, StkLang lang)
{
    g_autofree char *taught = faces_named(&result->profile.print, true, lang);
    g_autofree char *untaught = faces_named(&result->profile.print, false, lang);
    SAY(list, lang, result->taught ? "calibrated.taught" : "calibrated.kept", "faces", taught);
    if (*untaught && result->taught)
        SAY(list, lang, "calibrated.untaught", "faces", untaught);
    for (int layer = 0; layer < STK_MAX_LAYERS; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (result->doubted[layer][slot])
                SAY(list, lang, "calibrated.doubted", "layer", digits((float)layer + 1).text,
                    "slot", digits((float)slot + 1).text);
}

json_t *stk_advice_on_calibration(const StkCalibration *result, StkLang lang)
{
    json_t *list = json_array();
    const StkSeparation *closest = &result->closest;
    g_autofree char *key = g_strconcat("calibrated.", stk_separation_name(result->grade), NULL);
    SAY(list, lang, key, "first", stk_words_colour(lang, closest->pair[0]), "second",
        stk_words_colour(lang, closest->pair[1]), "side", side_word(lang, closest->side), "times",
        digits(closest->distance).text);
    if (result->profile.has_print)
        tell_of_print(list, result, lang);
    SAY(list, lang, result->reading.unfamiliar_print ? "calibrated.unfamiliar" : "calibrated.reads",
        "sure", digits((float)result->sure_blocks).text, "blocks",
        digits((float)result->blocks).text);
    return list;
}

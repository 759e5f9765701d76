/* A profile. Whatever is accepted must be written back the same, and be safe for vision. */
#include <math.h>
#include <string.h>

#include "calib/profile_text.h"
#include "referee/text/text_file.h"
#include "tests/fuzz/fuzz.h"
#include "vision/classify/lighting.h"

static void check_use(const StkProfile *profile)
{
    static StkPrintMatcher matcher;
    StkPrintMatch match = stk_print_match(&matcher, &profile->print, &(StkInk){.at[9][9] = 1});
    for (int face = 0; face < STK_FACE_COUNT; face++)
        g_assert(isfinite(match.faces[face]));
    StkLighting lighting = stk_lighting_from_palette(&profile->palette);
    g_assert(isfinite(stk_grey(stk_correct(&lighting.corrections[STK_LEFT], (StkRgb){1, 1, 1}))));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = stk_decode_text((const char *)data, size);
    g_autoptr(GError) error = NULL;
    StkProfile profile;
    if (!text || !stk_profile_parse(text, &profile, &error)) {
        g_assert(!text || error);
        return 0;
    }
    g_autofree char *written = stk_profile_format(&profile);
    StkProfile again;
    g_assert(stk_profile_parse(written, &again, NULL));
    g_autofree char *rewritten = stk_profile_format(&again);
    g_assert(strcmp(written, rewritten) == 0);
    check_use(&profile);
    return 0;
}

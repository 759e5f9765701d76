#include "session/profile_file.h"

#include "calib/profile_store.h"
#include "calib/profile_text.h"
#include "referee/error.h"
#include "referee/text/text_file.h"

enum {
    MOST_MEGABYTES = 4 /* a profile has 8 kB */
};

static StkProfile *load_file(const char *path, GError **error)
{
    g_autoptr(GString) bytes = stk_read_file(path, "profile", MOST_MEGABYTES, error);
    if (!bytes)
        return NULL;
    g_autofree char *text = stk_decode_text(bytes->str, bytes->len);
    g_autofree StkProfile *profile = g_new(StkProfile, 1);
    if (stk_profile_parse(text ? text : "{}", profile, error))
        return g_steal_pointer(&profile);
    g_prefix_error(error, "%s ", path);
    return NULL;
}

StkProfile *stk_profile_load(const char *name_or_path, GError **error)
{
    g_autofree char *path = stk_profile_path(name_or_path);
    if (stk_profile_is_path(name_or_path) || g_file_test(path, G_FILE_TEST_EXISTS))
        return load_file(path, error);
    if (g_file_test(name_or_path, G_FILE_TEST_IS_REGULAR))
        return load_file(name_or_path, error);
    g_set_error(error, STK_ERROR, STK_ERROR_INPUT,
                "there is no profile named '%s'; 'stacko profiles' lists them", name_or_path);
    return NULL;
}

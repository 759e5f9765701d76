#include "calib/profile_store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "calib/profile_text.h"

#define SUFFIX ".profile"

char *stk_profile_folder(void)
{
    return g_build_filename(g_get_user_config_dir(), "stacko", "profiles", NULL);
}

bool stk_profile_is_path(const char *name_or_path)
{
    return strchr(name_or_path, '/') || g_str_has_suffix(name_or_path, SUFFIX) ||
           g_str_has_suffix(name_or_path, ".json");
}

char *stk_profile_path(const char *name_or_path)
{
    if (stk_profile_is_path(name_or_path))
        return g_strdup(name_or_path);
    g_autofree char *folder = stk_profile_folder();
    return g_strconcat(folder, "/", name_or_path, SUFFIX, NULL);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char **stk_profile_names(void)
{
    g_autofree char *folder = stk_profile_folder();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *file; entries && (file = g_dir_read_name(entries));)
        if (g_str_has_suffix(file, SUFFIX))
            g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(SUFFIX)));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

static bool fail_to_write(const char *path, const char *cause, GError **error)
{
    return STK_CALIB_FAIL(error, WRITE, "cannot write %s: %s; choose another place", path, cause);
}

bool stk_profile_save(const char *name_or_path, const StkProfile *profile, GError **error)
{
    g_autofree char *folder = stk_profile_folder();
    if (!stk_profile_is_path(name_or_path) && g_mkdir_with_parents(folder, 0700) != 0)
        return fail_to_write(folder, g_strerror(errno), error);
    g_autofree char *path = stk_profile_path(name_or_path);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail_to_write(path, "that is not the name of an ordinary file", error);

    g_autofree char *target = realpath(path, NULL); /* so that a link stays one */
    g_autofree char *text = stk_profile_format(profile);
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(target ? target : path, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0666, &cause) ||
           fail_to_write(path, cause->message, error);
}

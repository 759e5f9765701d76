#include "app/live/tower_mark.h"

#define GROUP "marks"

enum {
    SIDES = 4
};

static char *marks_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "stacko", "tower-marks", NULL);
}

/* A damaged file is as good as none. */
static GKeyFile *load_marks(void)
{
    g_autofree char *path = marks_path();
    GKeyFile *marks = g_key_file_new();
    g_key_file_load_from_file(marks, path, G_KEY_FILE_NONE, NULL);
    return marks;
}

static char *key_of(const StkInput *input)
{
    return g_uri_escape_string(input->source->label, "/:", FALSE);
}

bool stk_tower_is_marked(const StkInput *input)
{
    return input->vision.hint.right > input->vision.hint.left;
}

void stk_tower_mark_restore(StkInput *input)
{
    g_autoptr(GKeyFile) marks = load_marks();
    g_autofree char *key = key_of(input);
    gsize count = 0;
    g_autofree int *sides = g_key_file_get_integer_list(marks, GROUP, key, &count, NULL);
    if (sides && count == SIDES)
        stk_input_set_hint(
            input, (StkBox){(float)sides[0], (float)sides[1], (float)sides[2], (float)sides[3]});
}

bool stk_tower_mark_set(StkInput *input, StkBox box, GError **error)
{
    stk_input_set_hint(input, box);
    g_autoptr(GKeyFile) marks = load_marks();
    g_autofree char *key = key_of(input);
    int sides[SIDES] = {(int)box.left, (int)box.top, (int)box.right, (int)box.bottom};
    if (stk_tower_is_marked(input))
        g_key_file_set_integer_list(marks, GROUP, key, sides, SIDES);
    else
        g_key_file_remove_key(marks, GROUP, key, NULL);
    g_autofree char *path = marks_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    return g_key_file_save_to_file(marks, path, error);
}

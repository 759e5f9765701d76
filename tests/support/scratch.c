#include "tests/support/scratch.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *folder;

/* A link goes at the first try, so none is followed. */
static void remove_tree(const char *path)
{
    if (g_remove(path) == 0)
        return;
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

static void remove_folder(void)
{
    remove_tree(folder);
    g_free(folder);
}

const char *scratch_folder(void)
{
    if (folder)
        return folder;
    folder = g_dir_make_tmp("stacko-test-XXXXXX", NULL);
    if (!folder || atexit(remove_folder) != 0)
        g_error("no folder for the test's files");
    return folder;
}

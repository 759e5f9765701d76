/* In place of libFuzzer: feeds a fuzzer each file of one folder. */
#include <glib.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv)
{
    g_autoptr(GDir) dir = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    int fed = 0;
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir)); fed++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *data = NULL;
        gsize size = 0;
        if (!g_file_get_contents(path, &data, &size, NULL))
            return EXIT_FAILURE;
        LLVMFuzzerTestOneInput((const uint8_t *)data, size);
    }
    return fed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

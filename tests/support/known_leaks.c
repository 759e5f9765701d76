/* What other libraries never free, so that LeakSanitizer reports only our own leaks. A build with
 * AddressSanitizer links this into every program. */
#include <stdbool.h>
#include <stddef.h>

const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig.so\n"
           "leak:libx265.so\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}

/* GLib abandons its first table of quarks when GStreamer outgrows it. Its stack shows nothing but
 * g_malloc(), so a suppression would hide every leak through GLib. Instead, the table is kept
 * reachable: it is made before the program starts, and has this size. */
enum {
    QUARK_TABLE_SIZE = 2048 * sizeof(char *),
    MOST_CANDIDATES = 16
};

static const volatile void *volatile candidates[MOST_CANDIDATES];
static int candidate_count;
static bool started;

__attribute__((constructor)) static void note_start(void)
{
    started = true;
}

void __sanitizer_malloc_hook(const volatile void *ptr, size_t size)
{
    if (!started && size == QUARK_TABLE_SIZE && candidate_count < MOST_CANDIDATES)
        candidates[candidate_count++] = ptr;
}

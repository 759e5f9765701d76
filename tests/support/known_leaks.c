/* What other libraries never free, so that LeakSanitizer reports only our own leaks. A build with
 * AddressSanitizer links this into every program. */
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

const char *__lsan_default_suppressions(void)
{
    return "leak:gst_structure_free\n" /* GLib 2.74, when souphttpsrc's session goes */
           "leak:libfontconfig.so\n"
           "leak:libx265.so\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}

/* GLib abandons its first table of quarks when GStreamer outgrows it. Its stack shows nothing but
 * g_malloc(), so a suppression would hide every leak through GLib. Instead, the table is kept
 * reachable: it is made before the program starts, and has this size. With the RTSP
 * server the second, twice as large, is outgrown too. */
enum {
    QUARK_TABLE_SIZE = 2048 * sizeof(char *),
    MOST_CANDIDATES = 16
};

static const volatile void *volatile candidates[MOST_CANDIDATES];
static atomic_int candidate_count;
static bool started;

__attribute__((constructor)) static void note_start(void)
{
    started = true;
}

void __sanitizer_malloc_hook(const volatile void *ptr, size_t size)
{
    bool may_be_table = size == (started ? 2 * QUARK_TABLE_SIZE : QUARK_TABLE_SIZE);
    if (may_be_table && candidate_count < MOST_CANDIDATES)
        candidates[atomic_fetch_add(&candidate_count, 1) % MOST_CANDIDATES] = ptr;
}

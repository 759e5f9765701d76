#include "app/recording/progress.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum {
    BAR_CELLS = 24
};

static bool showing;

static void draw(void *label, double share)
{
    g_autoptr(GString) line = g_string_new(ERASE_LINE);
    g_string_append_printf(line, "%s ", (const char *)label);
    if (isnan(share)) {
        g_string_append(line, "…");
    } else {
        for (int cell = 0; cell < BAR_CELLS; cell++)
            g_string_append(line, cell < lround(share * BAR_CELLS) ? "█" : "░");
        g_string_append_printf(line, " %3.0f%%", 100 * share);
    }
    fputs(line->str, stderr);
    showing = true;
}

static void print_percent(void *unused, double share)
{
    (void)unused;
    if (!isnan(share))
        fprintf(stderr, STK_PROGRESS_PREFIX "%.0f\n", 100 * share);
}

StkProgress stk_progress_bar(const char *label)
{
    if (g_getenv(STK_PROGRESS_VARIABLE))
        return (StkProgress){.report = print_percent};
    bool wanted = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (StkProgress){.report = wanted ? draw : NULL, .user = (void *)label};
}

void stk_progress_clear(void)
{
    if (showing)
        fputs(ERASE_LINE, stderr);
    showing = false;
}

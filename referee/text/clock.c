#include "referee/text/clock.h"

#include <glib.h>

static const double LONGEST = 1e8; /* seconds: three years, and still an int */

StkClock stk_clock(double seconds)
{
    StkClock clock = {"–"};
    if (!(seconds >= 0))
        return clock;
    int whole = (int)MIN(seconds, LONGEST);
    if (whole < 3600)
        g_snprintf(clock.text, sizeof clock.text, "%d:%02d", whole / 60, whole % 60);
    else
        g_snprintf(clock.text, sizeof clock.text, "%d:%02d:%02d", whole / 3600, whole / 60 % 60,
                   whole % 60);
    return clock;
}

bool stk_clock_parse(const char *text, double *seconds)
{
    if (!g_regex_match_simple("^[0-9]{1,7}(:[0-5]?[0-9]){0,2}([.,][0-9]+)?s?$", text, 0, 0))
        return false;
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    *seconds = 0;
    for (char **part = parts; *part; part++)
        *seconds = 60 * *seconds + g_ascii_strtod(g_strdelimit(*part, ",", '.'), NULL);
    return *seconds <= LONGEST;
}

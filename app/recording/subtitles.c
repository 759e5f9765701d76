#include "app/recording/subtitles.h"

#include <math.h>

#include "app/recording/cues.h"
#include "app/recording/output.h"

static void append_time(GString *file, double seconds)
{
    long long ms = llround(1000 * seconds);
    g_string_append_printf(file, "%02lld:%02lld:%02lld.%03lld", ms / 3600000, ms / 60000 % 60,
                           ms / 1000 % 60, ms % 1000);
}

/* Players know these three references, and not all of them know those for quotation marks. */
static void append_line(GString *file, const char *text)
{
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "&", "&amp;", 0);
    g_string_replace(line, "<", "&lt;", 0);
    g_string_replace(line, ">", "&gt;", 0);
    g_string_append_printf(file, "%s\n", line->str);
}

bool stk_subtitles_write(const StkReferee *referee, StkLang lang, const char *path, GError **error)
{
    g_autoptr(GArray) cues = stk_cues_new(referee, lang);
    g_autoptr(GString) file = g_string_new("WEBVTT\n");
    for (guint i = 0; i < cues->len; i++) {
        const StkCue *cue = &g_array_index(cues, StkCue, i);
        g_string_append_c(file, '\n');
        append_time(file, cue->start);
        g_string_append(file, " --> ");
        append_time(file, cue->end);
        g_string_append_c(file, '\n');
        append_line(file, cue->call);
        if (cue->turn)
            append_line(file, cue->turn);
    }
    return stk_output_write(path, file->str, file->len, error);
}

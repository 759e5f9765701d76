#include "app/recording/subtitles.h"

#include "app/cli/file_name.h"
#include "app/recording/cues.h"
#include "app/recording/output.h"

#define WEBVTT_HEADER "WEBVTT\n"
#define WORD_JOINER "\u2060"

static void append_times(GString *file, StkSpan span, char decimal_mark)
{
    for (int i = 0; i < 2; i++) {
        long long ms = llround(1000 * (i == 0 ? span.from : span.to));
        g_string_append_printf(file, "%02lld:%02lld:%02lld%c%03lld%s", ms / 3600000,
                               ms / 60000 % 60, ms / 1000 % 60, decimal_mark, ms % 1000,
                               i == 0 ? " --> " : "\n");
    }
}

/* Players know these three references, and not all of them know those for quotation marks. */
void stk_webvtt_append(GString *file, StkSpan span, const char *text)
{
    g_autoptr(GString) safe = g_string_new(text);
    g_string_replace(safe, "&", "&amp;", 0);
    g_string_replace(safe, "<", "&lt;", 0);
    g_string_replace(safe, ">", "&gt;", 0);
    g_string_append(file, file->len ? "\n" : WEBVTT_HEADER "\n");
    append_times(file, span, '.');
    g_string_append_printf(file, "%s\n", safe->str);
}

/* SRT has markup but no escapes, so an invisible character breaks up what looks like markup. */
static void append_srt(GString *file, guint number, StkSpan span, const char *text)
{
    g_autoptr(GString) safe = g_string_new(text);
    g_string_replace(safe, "<", "<" WORD_JOINER, 0);
    g_string_replace(safe, "{", "{" WORD_JOINER, 0);
    g_string_replace(safe, "\\", "\\" WORD_JOINER, 0);
    g_string_replace(safe, "-->", "--" WORD_JOINER ">", 0);
    g_string_append_printf(file, "%u\n", number);
    append_times(file, span, ',');
    g_string_append_printf(file, "%s\n\n", safe->str);
}

bool stk_subtitles_write(const StkRecording *recording, const char *path, GError **error)
{
    bool as_srt = stk_has_ending(path, "srt");
    g_autoptr(GArray) cues = stk_cues_new(recording);
    g_autoptr(GString) file = g_string_new(as_srt ? NULL : WEBVTT_HEADER);
    for (guint i = 0; i < cues->len; i++) {
        const StkCue *cue = &g_array_index(cues, StkCue, i);
        StkSpan span = {cue->start + recording->lead, cue->end + recording->lead};
        g_autofree char *text = g_strjoin("\n", cue->call, cue->turn, NULL);
        if (as_srt)
            append_srt(file, i + 1, span, text);
        else
            stk_webvtt_append(file, span, text);
    }
    return stk_output_write(path, file->str, file->len, error);
}

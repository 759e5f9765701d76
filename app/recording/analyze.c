/* `stacko analyze`: referees recorded games. All that can be refused is refused before any work. */
#include <stdlib.h>
#include <string.h>

#include "app/cli/terminal.h"
#include "app/commands.h"
#include "app/recording/debug.h"
#include "app/recording/job.h"
#include "app/recording/output.h"
#include "app/recording/report/report.h"
#include "pipelines/recording/encoding.h"
#include "referee/record/record.h"
#include "referee/text/clock.h"

/* In an output's name, it stands for the video's name without its folder and ending. */
#define NAME_MARK "{name}"

typedef struct {
    char *outputs[STK_OUTPUT_COUNT];
    char *from;
    char *to;
    char *debug;
} Flags;

static void clear_flags(Flags *flags)
{
    for (int kind = 0; kind < STK_OUTPUT_COUNT; kind++)
        g_free(flags->outputs[kind]);
    g_free(flags->from);
    g_free(flags->to);
    g_free(flags->debug);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, clear_flags)

static bool parse_command_line(Flags *flags, StkOptions *options, int argc, char **argv,
                               GError **error)
{
    const GOptionEntry entries[] = {
        STK_REPORT_OPTION(&flags->outputs[STK_OUTPUT_REPORT]),
        {"annotate", 0, 0, G_OPTION_ARG_FILENAME, &flags->outputs[STK_OUTPUT_FILM],
         "Save the video with the calls drawn on it", "OUT.mp4"},
        {"subtitles", 0, 0, G_OPTION_ARG_FILENAME, &flags->outputs[STK_OUTPUT_SUBTITLES],
         "Save the calls as captions", "OUT.vtt"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &flags->from, "Start at this time, as in 90 or 1:30",
         "TIME"},
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &flags->to, "Stop at this time", "TIME"},
        STK_DEBUG_OPTION(&flags->debug),
        G_OPTION_ENTRY_NULL,
    };
    const StkUsage usage = {
        .arguments = "VIDEO…",
        .summary = "Referees recorded games: every move and its verdict, the fall and the winner.",
        .examples = "  stacko analyze game.mp4 --players 3\n"
                    "  stacko analyze game.mov --players Ana,Bat,Chen --report game.html\n"
                    "  stacko analyze evening.mp4 --players 4 --from 12:30 --to 19:00 --json\n"
                    "  stacko analyze game.mp4 --players 3 --note 'move 4 names green'\n"
                    "  stacko analyze *.mp4 --players 2 --subtitles '" NAME_MARK ".vtt'\n",
        .common = STK_OPTION_PLAYERS | STK_OPTION_JSON | STK_OPTION_PROFILE | STK_OPTION_RECORD |
                  STK_OPTION_NOTES,
        .entries = entries,
    };
    if (!stk_options_parse(options, &usage, argc, argv, error))
        return false;
    flags->outputs[STK_OUTPUT_RECORD] = g_strdup(options->record);
    if (options->argument_count == 0)
        return STK_BAD_USAGE(error, "give a video, as in 'stacko analyze game.mp4 --players 3'");
    return stk_options_need_players(options, error);
}

static bool parse_time(const char *text, double *seconds, GError **error)
{
    return !text || stk_clock_parse(text, seconds) ||
           STK_BAD_USAGE(error, "'%s' is not a time; write it as 90, 1:30 or 1:02:03", text);
}

static bool parse_span(const Flags *flags, StkSpan *span, GError **error)
{
    *span = STK_WHOLE_RECORDING;
    return parse_time(flags->from, &span->from, error) && parse_time(flags->to, &span->to, error) &&
           (span->from < span->to || STK_BAD_USAGE(error, "--to must be later than --from"));
}

static char *output_for(const char *pattern, const char *video)
{
    g_autofree char *name = g_path_get_basename(video);
    char *ending = strrchr(name, '.');
    if (ending && ending > name)
        *ending = '\0';
    GString *path = g_string_new(pattern);
    g_string_replace(path, NAME_MARK, name, 0);
    return g_string_free(path, FALSE);
}

/* Fills `outputs` with STK_OUTPUT_COUNT names for each video. */
static bool plan_outputs(const Flags *flags, const StkOptions *options, GPtrArray *outputs,
                         GError **error)
{
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    for (char **video = options->arguments; *video; video++)
        g_ptr_array_add(taken, *video);
    g_ptr_array_add(taken, options->notes_file);
    g_ptr_array_add(taken, options->profile_name);

    for (int i = 0; i < options->argument_count * STK_OUTPUT_COUNT; i++) {
        const char *pattern = flags->outputs[i % STK_OUTPUT_COUNT];
        char *path = pattern ? output_for(pattern, options->arguments[i / STK_OUTPUT_COUNT]) : NULL;
        g_ptr_array_add(outputs, path);
        if (!path)
            continue;
        if (options->argument_count > 1 && !strstr(pattern, NAME_MARK))
            return STK_BAD_USAGE(
                error, "several videos can't all be written to %s; put " NAME_MARK " in that name",
                pattern);
        if (!stk_output_check(path, (const char *const *)taken->pdata, taken->len, error) ||
            (i % STK_OUTPUT_COUNT == STK_OUTPUT_RECORD && !stk_record_may_replace(path, error)))
            return false;
        g_ptr_array_add(taken, path);
    }
    return !flags->outputs[STK_OUTPUT_FILM] || stk_can_encode(STK_VIDEO_MP4, error);
}

static StkNotes *read_notes(const StkOptions *options, GError **error)
{
    g_autoptr(StkNotes) notes = stk_options_read_notes(options, error);
    bool usable = notes && stk_notes_check(notes, &options->party, error) &&
                  (options->argument_count == 1 || stk_notes_are_empty(notes) ||
                   STK_BAD_USAGE(error, "notes are about one video; give it alone"));
    return usable ? g_steal_pointer(&notes) : NULL;
}

/* A file that fails does not stop the others. */
static int run_jobs(StkJob job, const GPtrArray *outputs)
{
    const StkOptions *options = job.options;
    int status = EXIT_SUCCESS;
    for (size_t i = 0; options->arguments[i]; i++) {
        job.path = options->arguments[i];
        job.outputs = (char *const *)outputs->pdata + i * STK_OUTPUT_COUNT;
        if (options->argument_count > 1 && !options->json) {
            g_autofree char *name = stk_terminal_safe(job.path);
            printf("%s%s\n", i > 0 ? "\n" : "", name);
            fflush(stdout);
        }
        int result = stk_job_run(&job);
        status = MAX(status, result);
    }
    return status;
}

int stk_command_analyze(int argc, char **argv)
{
    g_auto(Flags) flags = {0};
    g_auto(StkOptions) options = {0};
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    StkJob job = {.options = &options};
    if (!parse_command_line(&flags, &options, argc, argv, &error) ||
        !parse_span(&flags, &job.span, &error) || !plan_outputs(&flags, &options, outputs, &error))
        return stk_fail(error);

    g_autoptr(StkNotes) notes = read_notes(&options, &error);
    g_autoptr(StkDebug) debug = notes && flags.debug ? stk_debug_new(flags.debug, &error) : NULL;
    if (error)
        return stk_fail(error);
    job.notes = notes;
    job.trace = stk_debug_trace(debug);
    return run_jobs(job, outputs);
}

#include "app/recording/job.h"

#include <stdlib.h>

#include "app/cli/print.h"
#include "app/cli/terminal.h"
#include "app/recording/film.h"
#include "app/recording/footage.h"
#include "app/recording/progress.h"
#include "app/recording/report/report.h"
#include "app/recording/still.h"
#include "app/recording/subtitles.h"
#include "referee/json/json.h"
#include "referee/record/record.h"
#include "referee/text/clock.h"

typedef struct {
    const StkJob *job;
    StkReferee *referee;
    StkFootage *footage;
    StkAnalysis analysis;
    bool saw_tower;
    bool truncated;
} JobRun;

/* Notes may change any verdict, so with them the moves wait for the end. */
static bool prints_as_it_goes(const StkJob *job)
{
    return !job->options->json && stk_notes_are_empty(job->notes);
}

static void print_call(void *user, const StkCall *call)
{
    const StkJob *job = ((JobRun *)user)->job;
    if (call->kind == STK_CALL_TURN || (!prints_as_it_goes(job) && call->kind != STK_CALL_NOTICE))
        return;
    stk_progress_clear();
    stk_print_call(stdout, call, job->options->lang);
}

/* A referee takes details for its current game only, so this runs before another may begin. */
static void describe_game(JobRun *run)
{
    char *source = g_filename_display_name(run->job->path);
    stk_referee_set_detail(run->referee, "source", json_string(source));
    g_free(source);
    stk_referee_set_detail(run->referee, "truncated", json_boolean(run->truncated));
    if (run->footage->scenes->len > 0)
        stk_footage_file(run->footage, run->analysis.track, run->referee);
}

static void observe(void *user, const StkObservation *observation, double seen_at,
                    const StkReading *reading)
{
    JobRun *run = user;
    int games = stk_referee_game_count(run->referee);
    if (observation->kind == STK_SAW_TOWER && run->saw_tower)
        describe_game(run);
    run->saw_tower |= observation->kind == STK_SAW_TOWER;
    stk_referee_observe(run->referee, observation);
    stk_referee_check_light(run->referee, reading, seen_at);
    if (stk_referee_game_count(run->referee) > games)
        g_array_set_size(run->footage->scenes, 0);
    stk_footage_observe(run->footage, observation, seen_at);
}

static void warn_of_cut(const char *path, const StkPlayed *played)
{
    g_autofree char *length = played->length > played->end + 1
                                  ? g_strconcat(" of ", stk_clock(played->length).text, NULL)
                                  : g_strdup("");
    stk_warn("%s is cut off at %s%s, and later moves are missing; copy it again if you can", path,
             stk_clock(played->end).text, length);
}

static bool watch_video(JobRun *run, GError **error)
{
    StkPlayed played;
    bool watched = stk_analyse(&run->analysis, &played, error);
    stk_progress_clear();
    if (!watched)
        return false;
    run->truncated = played.truncated;
    if (!run->saw_tower) {
        stk_fail_to_read(stk_track_usual_status(run->analysis.track), error);
        if (played.truncated)
            g_prefix_error(error, "cut off at %s, and up to there ", stk_clock(played.end).text);
    } else if (played.truncated) {
        warn_of_cut(run->job->path, &played);
    }
    return run->saw_tower;
}

/* A photo is a game in which nobody has moved yet. */
static bool look_at_photo(JobRun *run, GError **error)
{
    const StkJob *job = run->job;
    if (job->outputs[STK_OUTPUT_FILM] || job->outputs[STK_OUTPUT_SUBTITLES]) {
        g_set_error_literal(error, STK_ERROR, STK_ERROR_INPUT,
                            "this is a photo, not a video; use 'stacko read --annotate' for it");
        return false;
    }
    g_auto(StkStill) still = {0};
    if (!stk_still_read(job->path, run->analysis.vision, false, &still, error))
        return false;
    stk_warn("%s is a photo, so it shows a tower but no moves; 'stacko read' is made for photos",
             job->path);
    stk_referee_observe(run->referee,
                        &(StkObservation){.kind = STK_SAW_TOWER, .tower = still.reading.tower});
    stk_referee_check_light(run->referee, &still.reading, -1);
    if (!job->options->json)
        stk_print_tower(stdout, &still.reading.tower, job->options->lang);
    return true;
}

static bool watch(JobRun *run, GError **error)
{
    StkMediaKind kind = STK_MEDIA_OTHER;
    if (!stk_media_sniff(run->job->path, &kind, error))
        return false;
    bool is_video = kind == STK_MEDIA_OTHER || kind == STK_MEDIA_GIF;
    if (!(is_video ? watch_video(run, error) : look_at_photo(run, error)))
        return false;
    describe_game(run);
    return true;
}

static void print_result(const JobRun *run)
{
    const StkOptions *options = run->job->options;
    if (options->json) {
        /* The outer object is the first game's, and speaks for the file too. */
        json_t *games = stk_games_json(run->referee, options->lang);
        json_object_set_new(games, "truncated", json_boolean(run->truncated));
        stk_print_json(games);
    } else if (!prints_as_it_goes(run->job)) {
        stk_print_games(stdout, run->referee, options->lang);
    } else if (!stk_game_state(stk_referee_game(run->referee, STK_CURRENT_GAME))->fall.id) {
        puts(stk_text(options->lang, "report.standing"));
    }
    fflush(stdout);
}

static bool write_output(const JobRun *run, StkOutputKind kind, GError **error)
{
    const char *path = run->job->outputs[kind];
    StkLang lang = run->job->options->lang;
    switch (kind) {
    case STK_OUTPUT_RECORD:
        return stk_record_save(run->referee, path, error);
    case STK_OUTPUT_SUBTITLES:
        return stk_subtitles_write(run->referee, lang, path, error);
    case STK_OUTPUT_REPORT:
        return stk_report_write(run->referee, lang, path, error);
    default:
        return stk_film_write(&run->analysis, run->referee, lang, path, error);
    }
}

/* One output that fails does not cost the others. */
static int write_outputs(const JobRun *run)
{
    int status = EXIT_SUCCESS;
    for (StkOutputKind kind = 0; kind < STK_OUTPUT_COUNT; kind++) {
        g_autoptr(GError) error = NULL;
        if (run->job->outputs[kind] && !write_output(run, kind, &error))
            status = stk_fail(error);
    }
    return status;
}

/* The record is still written, so that a mended note needs only `replay`. */
static int fail_on_note(const JobRun *run, const GError *cause)
{
    g_autoptr(GError) error = NULL;
    if (run->job->outputs[STK_OUTPUT_RECORD] && !write_output(run, STK_OUTPUT_RECORD, &error))
        stk_warn("%s", error->message);
    return stk_fail(cause);
}

int stk_job_run(const StkJob *job)
{
    g_autoptr(StkReferee) referee = stk_referee_new(&job->options->party);
    g_autoptr(StkFootage) footage = stk_footage_new(job->path);
    g_autoptr(StkTrack) track = stk_track_new();
    StkVisionOptions vision = {.profile = job->options->profile, .trace = job->trace};
    JobRun run = {.job = job, .referee = referee, .footage = footage};
    run.analysis = (StkAnalysis){
        .path = job->path,
        .span = job->span,
        .progress = stk_progress_bar(stk_text(job->options->lang, "progress.watching")),
        .vision = &vision,
        .track = track,
        .observe = observe,
        .user = &run,
    };
    stk_referee_listen(referee, print_call, &run);

    g_autoptr(GError) error = NULL;
    if (!watch(&run, &error)) {
        g_prefix_error(&error, "%s: ", job->path);
        return stk_fail(error);
    }
    if (!stk_notes_apply(job->notes, referee, &error))
        return fail_on_note(&run, error);
    print_result(&run);
    return write_outputs(&run);
}

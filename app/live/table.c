#include "app/live/table.h"

#include "app/game/record.h"

struct StkTable {
    StkEye eye;
    StkReferee *referee;
    GArray *listeners;
    guint change_source;
    bool started;
    bool recording;
    bool paused;
};

static const StkState *state_of(const StkTable *table)
{
    return stk_game_state(stk_referee_game(table->referee, STK_CURRENT_GAME));
}

static gboolean tell_of_change(gpointer data)
{
    StkTable *table = data;
    table->change_source = 0;
    for (guint i = 0; i < table->listeners->len; i++) {
        const StkTableListener *listener = &g_array_index(table->listeners, StkTableListener, i);
        if (listener->changed)
            listener->changed(listener->user);
    }
    return G_SOURCE_REMOVE;
}

static void note_change(StkTable *table)
{
    if (!table->change_source)
        table->change_source = g_idle_add_full(G_PRIORITY_DEFAULT, tell_of_change, table, NULL);
}

static void announce(void *user, const StkCall *call)
{
    StkTable *table = user;
    for (guint i = 0; i < table->listeners->len; i++) {
        const StkTableListener *listener = &g_array_index(table->listeners, StkTableListener, i);
        if (listener->called)
            listener->called(listener->user, call);
    }
    note_change(table);
}

/* With `speech_key` the notice is urgent, and spoken in those words. */
static void notify(StkTable *table, const char *key, const char *detail, const char *speech_key)
{
    StkCall call = {.kind = STK_CALL_NOTICE,
                    .urgent = speech_key != NULL,
                    .key = key,
                    .game = stk_referee_game_count(table->referee),
                    .time = -1};
    for (int lang = 0; lang < STK_LANG_COUNT; lang++) {
        call.text[lang] = stk_text_format(lang, key, "detail", detail ? detail : "", NULL);
        call.speech[lang] = speech_key ? g_strdup(stk_text(lang, speech_key)) : NULL;
    }
    announce(table, &call);
    for (int lang = 0; lang < STK_LANG_COUNT; lang++) {
        g_free(call.text[lang]);
        g_free(call.speech[lang]);
    }
}

void stk_table_notify(StkTable *table, const char *key, const char *detail)
{
    notify(table, key, detail, NULL);
}

static void on_observed(void *user, const StkObservation *observation)
{
    StkTable *table = user;
    if (!table->started || table->paused)
        return;
    stk_referee_observe(table->referee, observation);
    StkSight sight;
    stk_lookout_get_sight(table->eye.lookout, &sight);
    stk_referee_check_light(table->referee, &sight.reading, observation->time);
    note_change(table);
}

static void on_health(void *user, StkHealth health, const char *detail)
{
    StkTable *table = user;
    note_change(table);
    if (health == STK_HEALTH_RUNNING && table->eye.health == STK_HEALTH_STARTING)
        return;
    g_autofree char *key = g_strconcat("camera.", stk_health_name(health), NULL);
    /* Players look at the tower, not at the page: they must hear that nobody is refereeing. */
    const char *speech_key = NULL;
    if (health == STK_HEALTH_RUNNING)
        speech_key = key;
    else if (table->eye.health == STK_HEALTH_RUNNING && health != STK_HEALTH_FINISHED)
        speech_key = "camera.lost";
    notify(table, key, detail, speech_key);
}

/* Has vision take the game up from the tower that the referee knows. */
static void get_in_step(StkTable *table)
{
    stk_lookout_start_over(table->eye.lookout);
    if (stk_table_phase(table) == STK_PHASE_PLAY)
        stk_lookout_resume(table->eye.lookout, &state_of(table)->tower,
                           stk_referee_next_seen_id(table->referee));
}

static void begin_record(StkTable *table)
{
    if (table->eye.source->kind == STK_SOURCE_FILE)
        stk_referee_set_detail(table->referee, STK_DETAIL_FROM_FILE, json_true());
    if (table->recording)
        return;
    g_autofree char *path = stk_record_new_path();
    g_autoptr(GError) error = NULL;
    table->recording = stk_record_start(table->referee, path, &error);
    if (!table->recording)
        stk_table_notify(table, "live.no_record", error->message);
}

static gboolean begin_record_later(gpointer table)
{
    begin_record(table);
    return G_SOURCE_REMOVE;
}

static void watch_new_game(StkTable *table)
{
    g_autoptr(GError) error = NULL;
    table->paused = false;
    begin_record(table);
    if (!stk_eye_open(&table->eye, false, &error))
        g_error("%s", error->message); /* the same pipeline was built when the table opened */
    note_change(table);
}

StkTable *stk_table_open(const StkSource *source, const StkProfile *profile,
                         const StkResumeOptions *options, GError **error)
{
    g_autoptr(StkTable) table = g_new0(StkTable, 1);
    table->listeners = g_array_new(FALSE, FALSE, sizeof(StkTableListener));
    stk_eye_init(&table->eye, source, &(StkFeedListener){on_observed, on_health, table});
    stk_eye_set_profile(&table->eye, profile);

    StkResumeOptions resume = *options;
    resume.fresh = options->fresh || source->kind == STK_SOURCE_FILE;
    table->referee = stk_resume_referee(&resume, &table->recording, error);
    if (!table->referee)
        return NULL;
    stk_referee_listen(table->referee, announce, table);
    table->started = options->party.setup.players > 0 || stk_referee_has_begun(table->referee);

    if (!stk_eye_open(&table->eye, !table->started, error))
        return NULL;
    if (stk_referee_has_begun(table->referee)) {
        stk_lookout_skip_to(table->eye.lookout, stk_resume_time(table->referee));
        get_in_step(table);
    }
    /* From the main loop, so that there are listeners to hear of a failure. */
    if (table->started)
        g_idle_add_full(G_PRIORITY_HIGH, begin_record_later, table, NULL);
    return g_steal_pointer(&table);
}

void stk_table_free(StkTable *table)
{
    stk_eye_clear(&table->eye);
    while (g_idle_remove_by_data(table))
        continue;
    g_clear_pointer(&table->referee, stk_referee_free);
    g_array_unref(table->listeners);
    g_free(table);
}

void stk_table_listen(StkTable *table, const StkTableListener *listener)
{
    g_array_append_vals(table->listeners, listener, 1);
}

const StkReferee *stk_table_referee(const StkTable *table)
{
    return table->referee;
}

StkEye *stk_table_eye(StkTable *table)
{
    return &table->eye;
}

StkPhase stk_table_phase(const StkTable *table)
{
    if (!table->started)
        return STK_PHASE_SETUP;
    if (state_of(table)->fall.id)
        return STK_PHASE_OVER;
    return stk_referee_has_begun(table->referee) ? STK_PHASE_PLAY : STK_PHASE_WAITING;
}

bool stk_table_is_paused(const StkTable *table)
{
    return table->paused;
}

void stk_table_set_party(StkTable *table, const StkParty *party)
{
    stk_referee_set_party(table->referee, party);
    if (!table->started) {
        table->started = true;
        watch_new_game(table);
    }
    note_change(table);
}

bool stk_table_act(StkTable *table, const StkEvent *event, GError **error)
{
    StkEvent timed = *event;
    if (timed.time < 0 && timed.before == 0)
        timed.time = stk_eye_time(&table->eye);
    const StkPhase before = stk_table_phase(table);
    if (!stk_referee_act(table->referee, &timed, error))
        return false;
    /* A fall was taken back, and vision is still waiting for a new tower. */
    if (before == STK_PHASE_OVER && stk_table_phase(table) != STK_PHASE_OVER)
        get_in_step(table);
    note_change(table);
    return true;
}

void stk_table_pause(StkTable *table, bool paused)
{
    if (paused == table->paused)
        return;
    table->paused = paused;
    if (!paused)
        get_in_step(table);
    stk_table_notify(table, paused ? "live.paused" : "live.unpaused", NULL);
}

void stk_table_play_again(StkTable *table)
{
    stk_referee_next_game(table->referee);
    watch_new_game(table);
}

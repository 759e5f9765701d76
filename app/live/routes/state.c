/* The game as clients read it: on request, and as a stream of events. */
#include "app/live/routes/clips.h"
#include "app/live/routes/site.h"
#include "referee/json/json.h"

static const char *const PHASE_NAMES[] = {
    [STK_PHASE_SETUP] = "setup",
    [STK_PHASE_WAITING] = "waiting",
    [STK_PHASE_PLAY] = "play",
    [STK_PHASE_OVER] = "over",
};

static json_t *camera_json(const StkInput *input, StkLang lang)
{
    const char *health = stk_health_name(input->health);
    g_autofree char *key = g_strconcat("camera.", health, NULL);
    g_autofree char *text =
        stk_text_format(lang, key, "detail", input->detail ? input->detail : "", NULL);
    g_autofree char *source = g_utf8_make_valid(input->source->label, -1);
    return json_pack("{s:s, s:s, s:s, s:b}", "health", health, "text", text, "source", source,
                     "file", input->source->kind == STK_SOURCE_FILE);
}

/* So that a client can draw the tower the way round that the camera sees it. */
static const char *first_side(const StkInput *input)
{
    StkSight sight;
    stk_shared_watcher_get_sight(input->shared, &sight);
    return sight.reading.first_side == STK_LEFT ? "left" : "right";
}

static json_t *keep_json(const StkKeeper *keeper)
{
    return keeper ? json_pack("{s:I, s:b}", "budget",
                              (json_int_t)stk_keep_folder_budget(stk_keeper_folder(keeper)), "full",
                              stk_keeper_is_full(keeper))
                  : json_null();
}

static void add_evening(const StkSite *site, json_t *state)
{
    const StkReferee *referee = stk_controller_referee(site->controller);
    g_autofree char *id = stk_past_games_current_id(site->past);
    json_t *earlier = stk_past_games_recent(site->past);
    if (json_array_size(earlier) > 0)
        json_object_update_new(state, stk_table_wins_json(referee, earlier));
    json_object_update_new(state, json_pack("{s:s, s:o, s:o, s:o, s:b}", "id", id, "clips",
                                            stk_clips_json(site->clips, referee, STK_CURRENT_GAME),
                                            "replay", stk_clips_fall_json(site->clips), "keep",
                                            keep_json(site->keeper), "spectator_camera",
                                            site->spectators_see_camera));
}

json_t *stk_site_state(StkSite *site, StkLang lang)
{
    json_t *state = stk_state_json(stk_controller_referee(site->controller), lang);
    json_object_set_new(state, "phase",
                        json_string(PHASE_NAMES[stk_controller_phase(site->controller)]));
    json_object_set_new(state, "paused", json_boolean(stk_controller_is_paused(site->controller)));
    json_object_set_new(state, "camera", camera_json(stk_controller_input(site->controller), lang));
    const StkInput *second = stk_controller_camera(site->controller, 1);
    json_object_set_new(state, "second_camera", second ? camera_json(second, lang) : json_null());
    json_object_set_new(state, "first_side",
                        json_string(first_side(stk_controller_input(site->controller))));
    add_evening(site, state);
    stk_balance_watch_describe(site->balance, state);
    if (site->listening)
        stk_listening_describe(site->listening, state, lang);
    else
        json_object_set_new(state, "listening", json_null());
    json_object_set_new(state, "shared", json_boolean(stk_server_is_shared(site->server)));
    return state;
}

/* Each language is a channel. */
void stk_site_publish(StkSite *site)
{
    StkStreams *streams = stk_server_streams(site->server);
    for (int lang = 0; lang < STK_LANG_COUNT; lang++) {
        if (!stk_streams_have_listener(streams, lang))
            continue;
        json_auto_t *state = stk_site_state(site, lang);
        stk_streams_send(streams, lang, "state", state);
    }
}

static void on_changed(void *site)
{
    stk_site_publish(site);
}

static void on_called(void *user, const StkCall *call)
{
    const StkSite *site = user;
    json_auto_t *json = stk_call_to_json(call);
    for (int lang = 0; lang < STK_LANG_COUNT; lang++)
        stk_streams_send(stk_server_streams(site->server), lang, "call", json);
}

static void get_game(const StkRequest *request)
{
    const StkSite *site = request->user;
    stk_reply_json(request->message, stk_game_json(stk_controller_referee(site->controller),
                                                   STK_CURRENT_GAME, stk_site_lang(request)));
}

static void get_state(const StkRequest *request)
{
    stk_reply_json(request->message, stk_site_state(request->user, stk_site_lang(request)));
}

static void get_events(const StkRequest *request)
{
    StkSite *site = request->user;
    const StkLang lang = stk_site_lang(request);
    json_auto_t *state = stk_site_state(site, lang);
    stk_server_open_stream(site->server, request, lang, "state", state);
}

static const StkRoute ROUTES[] = {
    {"GET", "/api/game", get_game},
    {"GET", "/api/state", get_state},
    {"GET", "/api/events", get_events},
};

void stk_site_add_state(StkSite *site)
{
    stk_server_add_routes(site->server, ROUTES, G_N_ELEMENTS(ROUTES), site);
    stk_controller_listen(
        site->controller,
        &(StkControllerListener){.called = on_called, .changed = on_changed, .user = site});
}

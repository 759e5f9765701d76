/* The buttons. Each is a POST that answers with the new state. */
#include "app/live/routes/site.h"
#include "referee/notation/event_json.h"

static void reply_with_state(const StkRequest *request)
{
    stk_reply_json(request->message, stk_site_state(request->user, stk_site_lang(request)));
}

static bool refuse_before_start(const StkRequest *request)
{
    const StkSite *site = request->user;
    if (stk_controller_phase(site->controller) != STK_PHASE_SETUP)
        return false;
    stk_site_refuse(request, SOUP_STATUS_CONFLICT, "live.not_started");
    return true;
}

/* Ids begin again in each game, so a tap on a page that is out of date could hit another move. */
static bool refuse_other_game(const StkRequest *request)
{
    const StkSite *site = request->user;
    const json_t *game = json_object_get(request->body, "game");
    if (!json_is_integer(game) ||
        json_integer_value(game) ==
            stk_referee_game_count(stk_controller_referee(site->controller)))
        return false;
    stk_site_refuse(request, SOUP_STATUS_CONFLICT, "live.other_game");
    return true;
}

static void reply_with_error(const StkRequest *request, const GError *error)
{
    if (error->domain != STK_REFUSAL) {
        stk_reply_error(request->message, SOUP_STATUS_BAD_REQUEST, error->message);
        return;
    }
    g_autofree char *key = g_strconcat("refusal.", stk_refusal_name(error->code), NULL);
    const bool malformed =
        error->code == STK_REFUSED_MALFORMED || error->code == STK_REFUSED_NO_PLAYER;
    stk_site_refuse(request, malformed ? SOUP_STATUS_BAD_REQUEST : SOUP_STATUS_CONFLICT, key);
}

/* The body holds the event's fields, and the route says its kind. */
static void post_event(const StkRequest *request, StkEventKind kind)
{
    if (refuse_before_start(request) || refuse_other_game(request))
        return;
    const StkSite *site = request->user;
    json_auto_t *json = json_deep_copy(request->body);
    json_object_set_new(json, "event", json_string(stk_event_name(kind)));
    json_object_del(json, "game");

    StkEvent event;
    g_autoptr(GError) error = NULL;
    if (stk_event_from_json(json, &event, NULL, &error) &&
        stk_controller_act(site->controller, &event, &error))
        reply_with_state(request);
    else
        reply_with_error(request, error);
}

static const struct {
    const char *path;
    StkEventKind kind;
} EVENT_PATHS[] = {
    {"/api/move", STK_EVENT_LAID},         {"/api/correct", STK_EVENT_CORRECTED},
    {"/api/colour", STK_EVENT_NAMED},      {"/api/uno", STK_EVENT_UNO},
    {"/api/put-back", STK_EVENT_PUT_BACK}, {"/api/undo", STK_EVENT_UNDO},
    {"/api/roll", STK_EVENT_ROLL},         {"/api/turn", STK_EVENT_TURN},
    {"/api/fall", STK_EVENT_FALL},
};

static void post_event_by_path(const StkRequest *request)
{
    for (size_t i = 0; i < G_N_ELEMENTS(EVENT_PATHS); i++) {
        if (g_str_equal(request->path, EVENT_PATHS[i].path))
            post_event(request, EVENT_PATHS[i].kind);
    }
}

static void post_players(const StkRequest *request)
{
    const StkSite *site = request->user;
    StkParty party = {0};
    g_autoptr(GError) error = NULL;
    if (!stk_party_from_json(request->body, &party, &error)) {
        reply_with_error(request, error);
        return;
    }
    stk_controller_set_party(site->controller, &party);
    reply_with_state(request);
}

static void post_pause(const StkRequest *request)
{
    const StkSite *site = request->user;
    const json_t *paused = json_object_get(request->body, "paused");
    if (paused && !json_is_boolean(paused)) {
        stk_reply_error(request->message, SOUP_STATUS_BAD_REQUEST, "\"paused\" is true or false");
    } else if (!refuse_before_start(request)) {
        stk_controller_pause(site->controller, !json_is_false(paused));
        reply_with_state(request);
    }
}

static void post_again(const StkRequest *request)
{
    const StkSite *site = request->user;
    if (refuse_before_start(request) || refuse_other_game(request))
        return;
    stk_controller_play_again(site->controller);
    reply_with_state(request);
}

static const StkRoute ROUTES[] = {
    {"POST", "/api/players", post_players},
    {"POST", "/api/pause", post_pause},
    {"POST", "/api/again", post_again},
};

void stk_site_add_actions(StkSite *site)
{
    stk_server_add_routes(site->server, ROUTES, G_N_ELEMENTS(ROUTES), site);
    for (size_t i = 0; i < G_N_ELEMENTS(EVENT_PATHS); i++)
        stk_server_add_routes(
            site->server, &(StkRoute){"POST", EVENT_PATHS[i].path, post_event_by_path}, 1, site);
}

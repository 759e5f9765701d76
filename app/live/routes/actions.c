/* The buttons of the table. Each is a POST that answers with the new state. */
#include <string.h>

#include "app/live/routes/amendments.h"
#include "app/live/routes/taps.h"

#define PATH_PREFIX "/api/"

static void reply_with_state(const StkRequest *request)
{
    stk_reply_json(request->message, stk_site_state(request->user, stk_site_lang(request)));
}

/* Returns whether it has answered the request. */
static bool answer_repeat(const StkRequest *request)
{
    const StkSite *site = request->user;
    if (stk_tap_refuse_bad_id(request))
        return true;
    if (!stk_tap_is_repeat(request, stk_controller_referee(site->controller), STK_CURRENT_GAME))
        return false;
    reply_with_state(request);
    return true;
}

static void acknowledge(const StkRequest *request)
{
    stk_tap_remember(request);
    reply_with_state(request);
}

static bool refuse_before_start(const StkRequest *request)
{
    const StkSite *site = request->user;
    if (stk_controller_phase(site->controller) != STK_PHASE_SETUP)
        return false;
    stk_site_refuse(request, SOUP_STATUS_CONFLICT, "live.not_started");
    return true;
}

static bool is_for_other_game(const StkRequest *request)
{
    const StkSite *site = request->user;
    const json_t *game = json_object_get(request->body, "game");
    return json_is_integer(game) &&
           json_integer_value(game) !=
               stk_referee_game_count(stk_controller_referee(site->controller));
}

/* Ids begin again in each game, so a tap on a page that is out of date could hit another move. */
static bool refuse_other_game(const StkRequest *request)
{
    if (!is_for_other_game(request))
        return false;
    stk_site_refuse(request, SOUP_STATUS_CONFLICT, "live.other_game");
    return true;
}

static void post_amendment(const StkRequest *request)
{
    if (answer_repeat(request) || refuse_before_start(request) || refuse_other_game(request))
        return;
    const StkSite *site = request->user;
    const StkReferee *referee = stk_controller_referee(site->controller);
    const StkFoundGame current = {referee, stk_referee_game_count(referee), NULL};
    if (stk_amend(request, request->path + strlen(PATH_PREFIX), &current,
                  stk_input_time(stk_controller_input(site->controller))))
        reply_with_state(request);
}

static void post_players(const StkRequest *request)
{
    if (answer_repeat(request))
        return;
    const StkSite *site = request->user;
    const StkLang lang = stk_site_lang(request);
    json_auto_t *body = json_deep_copy(request->body);
    if (is_for_other_game(request)) /* its players had other numbers */
        json_object_del(body, "was");

    StkReseating reseating;
    g_autoptr(GError) error = NULL;
    if (stk_reseating_from_json(body, lang, &reseating, &error) &&
        stk_controller_reseat(site->controller, &reseating, lang, &error))
        acknowledge(request);
    else
        stk_reply_error(request->message, SOUP_STATUS_BAD_REQUEST, error->message);
}

static void post_pause(const StkRequest *request)
{
    const StkSite *site = request->user;
    bool paused = true;
    g_autoptr(GError) error = NULL;
    if (!stk_site_read_switch(request, "paused", &paused, &error)) {
        stk_reply_error(request->message, SOUP_STATUS_BAD_REQUEST, error->message);
    } else if (!answer_repeat(request) && !refuse_before_start(request)) {
        stk_controller_pause(site->controller, paused);
        acknowledge(request);
    }
}

static void post_again(const StkRequest *request)
{
    const StkSite *site = request->user;
    if (answer_repeat(request) || refuse_before_start(request) || refuse_other_game(request))
        return;
    stk_controller_play_again(site->controller);
    acknowledge(request);
}

static const StkRoute ROUTES[] = {
    {"POST", "/api/players", post_players},
    {"POST", "/api/pause", post_pause},
    {"POST", "/api/again", post_again},
};

void stk_site_add_actions(StkSite *site)
{
    stk_server_add_routes(site->server, ROUTES, G_N_ELEMENTS(ROUTES), site);
    for (size_t i = 0; stk_amendment_name(i); i++) {
        g_autofree char *path = g_strconcat(PATH_PREFIX, stk_amendment_name(i), NULL);
        stk_server_add_routes(site->server,
                              &(StkRoute){"POST", g_intern_string(path), post_amendment}, 1, site);
    }
}

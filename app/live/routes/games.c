/* Any one game of the history, under /api/games/ID: to read, to correct, and as a report. */
#include <string.h>

#include "app/live/routes/amendments.h"
#include "app/live/routes/clips.h"
#include "app/recording/report/report.h"
#include "referee/json/json.h"

#define PATH_PREFIX "/api/games/"
#define REPORT_POLICY                                                                              \
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"

static char *id_in(const StkRequest *request)
{
    const char *id = request->path + strlen(PATH_PREFIX);
    return g_strndup(id, strcspn(id, "/"));
}

/* What follows the id and its slash. */
static const char *rest_of(const StkRequest *request)
{
    const char *slash = strchr(request->path + strlen(PATH_PREFIX), '/');
    return slash ? slash + 1 : "";
}

static bool find_game(const StkRequest *request, bool to_amend, StkFoundGame *game)
{
    const StkSite *site = request->user;
    g_autofree char *id = id_in(request);
    const char *fault = stk_past_games_find(site->past, id, to_amend, game);
    if (fault)
        stk_site_refuse(request,
                        g_str_equal(fault, "history.no_game") ? SOUP_STATUS_NOT_FOUND
                                                              : SOUP_STATUS_CONFLICT,
                        fault);
    return !fault;
}

static void reply_with_game(const StkRequest *request, const StkFoundGame *game)
{
    const StkSite *site = request->user;
    const StkLang lang = stk_site_lang(request);
    g_autofree char *id = id_in(request);
    json_t *json = stk_game_json(game->referee, game->number, lang);
    json_object_update_new(json, stk_evening_json(game->referee, game->number, lang));
    json_object_update_new(json,
                           json_pack("{s:s, s:i, s:o}", "id", id, "game", game->number, "clips",
                                     stk_clips_json(site->clips, game->referee, game->number)));
    stk_reply_json(request->message, json);
}

static void reply_with_report(const StkRequest *request, const StkFoundGame *game)
{
    soup_message_headers_replace(soup_server_message_get_response_headers(request->message),
                                 "Content-Security-Policy", REPORT_POLICY);
    stk_reply_bytes(request->message, "text/html; charset=utf-8",
                    stk_report_of_game(game->referee, game->number, stk_site_lang(request)));
}

static void get_game(const StkRequest *request)
{
    g_auto(StkFoundGame) game = {0};
    const char *rest = rest_of(request);
    if (!find_game(request, false, &game))
        return;
    if (!*rest)
        reply_with_game(request, &game);
    else if (g_str_equal(rest, "report"))
        reply_with_report(request, &game);
    else
        stk_site_refuse(request, SOUP_STATUS_NOT_FOUND, "http.not_found");
}

static void post_to_game(const StkRequest *request)
{
    g_auto(StkFoundGame) game = {0};
    if (!find_game(request, true, &game) || !stk_amend(request, rest_of(request), &game, -1))
        return;
    reply_with_game(request, &game);
    if (game.loaded) /* the wins may have changed */
        stk_site_publish(request->user);
}

static const StkRoute ROUTES[] = {
    {"GET", PATH_PREFIX "*", get_game},
    {"POST", PATH_PREFIX "*/*", post_to_game},
};

void stk_site_add_games(StkSite *site)
{
    stk_server_add_routes(site->server, ROUTES, G_N_ELEMENTS(ROUTES), site);
}

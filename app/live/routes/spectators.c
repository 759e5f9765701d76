/* What spectators may see, and the links that bring them. */
#include <string.h>

#include "app/live/routes/site.h"
#include "app/live/server/link.h"

#define WATCH_PATH "/watch"

static const char *const OPEN_PATHS[] = {"/",           WATCH_PATH,      "/overlay",
                                         "/page/*",     "/api/game",     "/api/state",
                                         "/api/events", "/api/messages", NULL};
static const char *const CAMERA_PATHS[] = {"/api/picture.jpg", "/api/replay/*", "/api/clips/*",
                                           NULL};

static bool is_among(const char *path, const char *const *patterns)
{
    while (*patterns && !g_pattern_match_simple(*patterns, path))
        patterns++;
    return *patterns != NULL;
}

static gboolean may_get(void *user, const char *path)
{
    const StkSite *site = user;
    return is_among(path, OPEN_PATHS) ||
           (site->spectators_see_camera && is_among(path, CAMERA_PATHS));
}

static void get_links(const StkRequest *request)
{
    const StkSite *site = request->user;
    g_autofree char *link = stk_server_spectator_link(site->server, WATCH_PATH);
    g_autofree char *overlay = stk_server_spectator_link(site->server, "/overlay");
    stk_reply_json(request->message, json_pack("{s:s, s:s, s:b}", "link", link, "overlay", overlay,
                                               "camera", site->spectators_see_camera));
}

static void get_qr_code(const StkRequest *request)
{
    const StkSite *site = request->user;
    g_autofree char *link = stk_server_spectator_link(site->server, WATCH_PATH);
    char *svg = stk_link_qr_svg(link);
    stk_reply_bytes(request->message, "image/svg+xml", g_bytes_new_take(svg, strlen(svg)));
}

static void post_permission(const StkRequest *request)
{
    StkSite *site = request->user;
    g_autoptr(GError) error = NULL;
    if (!stk_site_read_switch(request, "camera", &site->spectators_see_camera, &error)) {
        stk_reply_error(request->message, SOUP_STATUS_BAD_REQUEST, error->message);
        return;
    }
    get_links(request);
    stk_site_publish(site);
}

static const StkRoute ROUTES[] = {
    {"GET", "/api/spectators", get_links},
    {"POST", "/api/spectators", post_permission},
    {"GET", "/api/spectators.svg", get_qr_code},
};

void stk_site_add_spectators(StkSite *site)
{
    stk_server_add_routes(site->server, ROUTES, G_N_ELEMENTS(ROUTES), site);
    stk_server_admit_spectators(site->server, may_get, site);
}

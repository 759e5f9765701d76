#include "app/live/routes/site.h"

#include "app/live/routes/preview.h"
#include "app/live/routes/slow_motion.h"

StkSite *stk_site_new(StkServer *server, StkController *controller, StkTuner *tuner, StkLang lang,
                      bool lang_given)
{
    StkSite *site = g_new(StkSite, 1);
    *site = (StkSite){.server = server,
                      .controller = controller,
                      .tuner = tuner,
                      .lang = lang,
                      .lang_given = lang_given};
    site->preview = stk_preview_new(site);
    site->slow_motion = stk_slow_motion_new(site);
    stk_site_add_page(site);
    stk_site_add_state(site);
    stk_site_add_actions(site);
    stk_site_add_sight(site);
    stk_site_add_calibration(site);
    return site;
}

void stk_site_free(StkSite *site)
{
    stk_preview_free(site->preview);
    stk_slow_motion_free(site->slow_motion);
    g_free(site);
}

static void prefer_browser_lang(SoupServerMessage *message, StkLang *lang)
{
    const char *header = soup_message_headers_get_list(
        soup_server_message_get_request_headers(message), "Accept-Language");
    GSList *tags = header ? soup_header_parse_quality_list(header, NULL) : NULL;
    for (const GSList *tag = tags; tag && !stk_lang_parse(tag->data, lang);)
        tag = tag->next;
    soup_header_free_list(tags);
}

StkLang stk_site_lang(const StkRequest *request)
{
    const StkSite *site = request->user;
    StkLang lang = site->lang;
    const char *asked = stk_request_query(request, "lang");
    if (!(asked && stk_lang_parse(asked, &lang)) && !site->lang_given)
        prefer_browser_lang(request->message, &lang);
    return lang;
}

void stk_site_refuse(const StkRequest *request, SoupStatus status, const char *key)
{
    stk_reply_error(request->message, status, stk_text(stk_site_lang(request), key));
}

#include "app/live/routes/site.h"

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

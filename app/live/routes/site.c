#include "app/live/routes/site.h"

#include "referee/error.h"

StkLang stk_site_lang(const StkRequest *request)
{
    return stk_lang_of(request->message);
}

void stk_site_refuse(const StkRequest *request, SoupStatus status, const char *key)
{
    stk_refuse(request->message, status, key);
}

void stk_site_fail(const StkRequest *request, const GError *cause)
{
    g_autofree char *text =
        stk_text_format(stk_site_lang(request), "http.failed", "detail", cause->message, NULL);
    stk_reply_error(request->message, SOUP_STATUS_INTERNAL_SERVER_ERROR, text);
}

bool stk_site_read_switch(const StkRequest *request, const char *field, bool *on, GError **error)
{
    const json_t *value = json_object_get(request->body, field);
    if (json_is_boolean(value))
        *on = json_is_true(value);
    if (!value || json_is_boolean(value))
        return true;
    g_autofree char *text =
        stk_text_format(stk_site_lang(request), "http.not_boolean", "field", field, NULL);
    return STK_BAD_INPUT(error, "%s", text);
}

bool stk_site_read_camera(const StkRequest *request, int *camera)
{
    const StkSite *site = request->user;
    const char *text = stk_request_query(request, "camera");
    if (g_strcmp0(text, STK_PHONE) == 0) {
        const StkInput *second = stk_controller_camera(site->controller, 1);
        *camera = second && second->source->kind == STK_SOURCE_PHONE;
        return true;
    }
    guint64 number = 1;
    if ((text && !g_ascii_string_to_unsigned(text, 10, 1, STK_MOST_CAMERAS, &number, NULL)) ||
        !stk_controller_camera(site->controller, (int)number - 1)) {
        stk_site_refuse(request, SOUP_STATUS_NOT_FOUND, "http.no_such_camera");
        return false;
    }
    *camera = (int)number - 1;
    return true;
}

/* What a page tells a table that listens: when it speaks, and the teaching of words. */
#include "app/live/routes/site.h"

static const struct {
    const char *path;
    StkLessonAction action;
} LESSON_PATHS[] = {
    {"/api/words/teach", STK_LESSON_BEGIN},
    {"/api/words/back", STK_LESSON_BACK},
    {"/api/words/cancel", STK_LESSON_CANCEL},
    {"/api/words/forget", STK_LESSON_FORGET},
};

static void reply_with_state(const StkRequest *request)
{
    stk_reply_json(request->message, stk_site_state(request->user, stk_site_lang(request)));
}

static void post_lesson(const StkRequest *request)
{
    StkListening *listening = ((StkSite *)request->user)->listening;
    size_t i = 0;
    while (!g_str_equal(request->path, LESSON_PATHS[i].path))
        i++;
    if (listening && stk_listening_teach(listening, LESSON_PATHS[i].action))
        reply_with_state(request);
    else
        stk_site_refuse(request, SOUP_STATUS_CONFLICT, "lesson.no_microphone");
}

static void post_no_call(const StkRequest *request)
{
    StkListening *listening = ((StkSite *)request->user)->listening;
    if (listening)
        stk_listening_dismiss(listening);
    reply_with_state(request);
}

static void post_speaking(const StkRequest *request)
{
    StkListening *listening = ((StkSite *)request->user)->listening;
    const json_t *seconds = json_object_get(request->body, "seconds");
    const char *voice = json_string_value(json_object_get(request->body, "voice"));
    if (!json_is_number(seconds)) {
        g_autofree char *why =
            stk_text_format(stk_site_lang(request), "field.number", "value", "seconds", NULL);
        stk_reply_error(request->message, SOUP_STATUS_BAD_REQUEST, why);
        return;
    }
    if (listening)
        stk_listening_note_speech(listening, g_str_hash(voice ? voice : ""),
                                  json_number_value(seconds));
    stk_reply_json(request->message, json_object());
}

void stk_site_add_listening(StkSite *site)
{
    static const StkRoute routes[] = {
        {"POST", "/api/no-call", post_no_call},
        {"POST", "/api/speaking", post_speaking},
    };
    stk_server_add_routes(site->server, routes, G_N_ELEMENTS(routes), site);
    for (size_t i = 0; i < G_N_ELEMENTS(LESSON_PATHS); i++)
        stk_server_add_routes(site->server, &(StkRoute){"POST", LESSON_PATHS[i].path, post_lesson},
                              1, site);
}

#include "app/live/server/request.h"

#include <string.h>

#include "referee/json/json.h"

const char *stk_request_query(const StkRequest *request, const char *name)
{
    return request->query ? g_hash_table_lookup(request->query, name) : NULL;
}

char *stk_message_query(SoupServerMessage *message, const char *name)
{
    const char *query = g_uri_get_query(soup_server_message_get_uri(message));
    g_autoptr(GHashTable) fields = query ? soup_form_decode(query) : NULL;
    return fields ? g_strdup(g_hash_table_lookup(fields, name)) : NULL;
}

char *stk_json_line(const json_t *json)
{
    return json_dumps(json, STK_JSON_FLAGS | JSON_COMPACT);
}

void stk_reply_bytes(SoupServerMessage *message, const char *content_type, GBytes *bytes)
{
    soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
    soup_message_headers_replace(soup_server_message_get_response_headers(message), "Content-Type",
                                 content_type);
    soup_message_body_append_bytes(soup_server_message_get_response_body(message), bytes);
    g_bytes_unref(bytes);
}

void stk_reply_json(SoupServerMessage *message, json_t *json)
{
    char *text = stk_json_line(json);
    json_decref(json);
    stk_reply_bytes(message, "application/json", g_bytes_new_take(text, strlen(text)));
}

typedef struct {
    SoupServerMessage *message;
    const char *content_type;
    GBytes *(*make)(void *job);
    void *job;
    GDestroyNotify free_job;
    gboolean is_gone;
} LateReply;

static void make_reply(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    (void)source;
    (void)cancellable;
    const LateReply *reply = data;
    g_task_return_pointer(task, reply->make(reply->job), (GDestroyNotify)g_bytes_unref);
}

static void note_gone(LateReply *reply)
{
    reply->is_gone = TRUE;
}

static void send_reply(GObject *source, GAsyncResult *result, gpointer data)
{
    (void)source;
    g_autofree LateReply *reply = data;
    g_autoptr(SoupServerMessage) message = reply->message;
    g_autoptr(GBytes) bytes = g_task_propagate_pointer(G_TASK(result), NULL);
    g_signal_handlers_disconnect_by_data(message, reply);
    reply->free_job(reply->job);
    if (reply->is_gone)
        return;
    stk_reply_bytes(message, reply->content_type, g_steal_pointer(&bytes));
    soup_server_message_unpause(message);
}

void stk_reply_later(SoupServerMessage *message, const char *content_type,
                     GBytes *(*make)(void *job), void *job, GDestroyNotify free_job)
{
    LateReply *reply = g_new(LateReply, 1);
    *reply = (LateReply){g_object_ref(message), content_type, make, job, free_job, FALSE};
    g_signal_connect_swapped(message, "finished", G_CALLBACK(note_gone), reply);
    g_signal_connect_swapped(message, "disconnected", G_CALLBACK(note_gone), reply);
    soup_server_message_pause(message);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, send_reply, reply);
    g_task_set_task_data(task, reply, NULL);
    g_task_run_in_thread(task, make_reply);
}

void stk_reply_error(SoupServerMessage *message, SoupStatus status, const char *why)
{
    g_autofree char *valid = g_utf8_make_valid(why, -1);
    stk_reply_json(message, json_pack("{s:s}", "error", valid));
    soup_server_message_set_status(message, status, NULL);
}

#include "app/live/server/request.h"

#include <string.h>

#include "referee/json/json.h"

const char *stk_request_query(const StkRequest *request, const char *name)
{
    return request->query ? g_hash_table_lookup(request->query, name) : NULL;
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

void stk_reply_error(SoupServerMessage *message, SoupStatus status, const char *why)
{
    g_autofree char *valid = g_utf8_make_valid(why, -1);
    stk_reply_json(message, json_pack("{s:s}", "error", valid));
    soup_server_message_set_status(message, status, NULL);
}

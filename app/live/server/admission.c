#include "app/live/server/admission.h"

#include "app/live/server/guard.h"
#include "app/live/server/request.h"

/* No other site may embed the page or its picture, and the page may load nothing from outside. */
static const char *const COMMON_HEADERS[][2] = {
    {"Content-Security-Policy", "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
                                "form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
    /* Unless a client is told that we hang up, its next request can be lost. */
    {"Connection", "close"},
};

static const char *const REFUSALS[] = {
    [STK_FOREIGN_HOST] = "This Host is not the referee's. Use the link that stacko printed.",
    [STK_FOREIGN_ORIGIN] = "Pages from other sites may not use the referee.",
    [STK_WRONG_KEY] = "This table needs its key. Scan the code that `stacko link` prints.",
};

static void refuse(SoupServerMessage *message, SoupStatus status, const char *why)
{
    SoupMessageBody *body = soup_server_message_get_request_body(message);
    soup_message_body_set_accumulate(body, FALSE);
    soup_message_body_truncate(body);
    stk_reply_error(message, status, why);
}

static void refuse_body(SoupServerMessage *message)
{
    refuse(message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, "The request's body is too large.");
}

/* A chunked body does not say beforehand how long it is. */
static void on_chunk(SoupServerMessage *message, GBytes *chunk, gpointer allowance)
{
    goffset *left = allowance;
    const gboolean within = *left >= 0;
    *left -= (goffset)g_bytes_get_size(chunk);
    if (within && *left < 0)
        refuse_body(message);
}

static char *key_in_query(SoupServerMessage *message)
{
    const char *query = g_uri_get_query(soup_server_message_get_uri(message));
    g_autoptr(GHashTable) fields = query ? soup_form_decode(query) : NULL;
    return fields ? g_strdup(g_hash_table_lookup(fields, "key")) : NULL;
}

/* The link carries the key once; the page's own requests carry it in this cookie. */
void stk_remember_key(SoupServerMessage *message, const char *key)
{
    g_autofree char *cookie = g_strdup_printf(
        STK_KEY_COOKIE "=%s; Path=/; Max-Age=31536000; HttpOnly; SameSite=Strict", key);
    soup_message_headers_replace(soup_server_message_get_response_headers(message), "Set-Cookie",
                                 cookie);
}

gboolean stk_admit(SoupServerMessage *message, const StkTerms *terms)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMMON_HEADERS); i++)
        soup_message_headers_replace(soup_server_message_get_response_headers(message),
                                     COMMON_HEADERS[i][0], COMMON_HEADERS[i][1]);

    SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
    g_autofree char *query_key = key_in_query(message);
    const StkCredentials credentials = {
        .host = soup_message_headers_get_one(headers, "Host"),
        .origin = soup_message_headers_get_one(headers, "Origin"),
        .cookie = soup_message_headers_get_one(headers, "Cookie"),
        .authorization = soup_message_headers_get_one(headers, "Authorization"),
        .query_key = query_key,
        .local_address = g_inet_socket_address_get_address(
            G_INET_SOCKET_ADDRESS(soup_server_message_get_local_address(message))),
        .secure = terms->secure,
        .own = terms->own,
    };
    const StkAdmission admission = stk_guard_check(&credentials, terms->key);
    if (admission != STK_ADMITTED) {
        refuse(message, SOUP_STATUS_FORBIDDEN, REFUSALS[admission]);
        return FALSE;
    }
    if (soup_message_headers_get_content_length(headers) > terms->max_body_bytes) {
        refuse_body(message);
        return FALSE;
    }
    if (terms->key && query_key)
        stk_remember_key(message, terms->key);
    if (terms->secure) /* a handshake costs too much to spend on each request */
        soup_message_headers_remove(soup_server_message_get_response_headers(message),
                                    "Connection");
    goffset *allowance = g_memdup2(&terms->max_body_bytes, sizeof *allowance);
    g_object_set_data_full(G_OBJECT(message), "stacko-allowance", allowance, g_free);
    g_signal_connect(message, "got-chunk", G_CALLBACK(on_chunk), allowance);
    return TRUE;
}

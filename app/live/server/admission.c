#include "app/live/server/admission.h"

#include "app/live/server/guard.h"
#include "app/live/server/key.h"
#include "app/live/server/refusal.h"
#include "app/live/server/request.h"

#define SPECTATOR_MARK "stacko-spectator"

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
    [STK_ADMITTED_TO_WATCH] = "http.spectator",
    [STK_FOREIGN_HOST] = "http.foreign_host",
    [STK_FOREIGN_ORIGIN] = "http.foreign_origin",
    [STK_WRONG_KEY] = "http.wrong_key",
};

static void refuse(SoupServerMessage *message, SoupStatus status, const char *key)
{
    SoupMessageBody *body = soup_server_message_get_request_body(message);
    soup_message_body_set_accumulate(body, FALSE);
    soup_message_body_truncate(body);
    stk_refuse(message, status, key);
}

static void refuse_body(SoupServerMessage *message)
{
    refuse(message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, "http.too_large");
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

/* The link carries the key once; the page's own requests carry it in a cookie. */
static void set_cookie(SoupServerMessage *message, const char *name, const char *key)
{
    g_autofree char *cookie =
        g_strdup_printf("%s=%s; Path=/; Max-Age=31536000; HttpOnly; SameSite=Strict", name, key);
    soup_message_headers_replace(soup_server_message_get_response_headers(message), "Set-Cookie",
                                 cookie);
}

void stk_remember_key(SoupServerMessage *message, const char *key)
{
    set_cookie(message, STK_KEY_COOKIE, key);
}

static void mark_spectator(SoupServerMessage *message, const char *table_key)
{
    g_autofree char *key = stk_key_for_spectators(table_key);
    set_cookie(message, STK_SPECTATOR_COOKIE, key);
    g_object_set_data(G_OBJECT(message), SPECTATOR_MARK, message);
}

gboolean stk_is_spectator(SoupServerMessage *message)
{
    return g_object_get_data(G_OBJECT(message), SPECTATOR_MARK) != NULL;
}

gboolean stk_admit(SoupServerMessage *message, const StkTerms *terms)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMMON_HEADERS); i++)
        soup_message_headers_replace(soup_server_message_get_response_headers(message),
                                     COMMON_HEADERS[i][0], COMMON_HEADERS[i][1]);

    SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
    g_autofree char *query_key = stk_message_query(message, "key");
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
    const gboolean watches = admission == STK_ADMITTED_TO_WATCH && terms->open_to_spectators;
    if (admission != STK_ADMITTED && !watches) {
        refuse(message, SOUP_STATUS_FORBIDDEN, REFUSALS[admission]);
        return FALSE;
    }
    if (soup_message_headers_get_content_length(headers) > terms->max_body_bytes) {
        refuse_body(message);
        return FALSE;
    }
    if (watches)
        mark_spectator(message, terms->key);
    else if (terms->key && query_key)
        stk_remember_key(message, terms->key);
    if (terms->secure) /* a handshake costs too much to spend on each request */
        soup_message_headers_remove(soup_server_message_get_response_headers(message),
                                    "Connection");
    goffset *allowance = g_memdup2(&terms->max_body_bytes, sizeof *allowance);
    g_object_set_data_full(G_OBJECT(message), "stacko-allowance", allowance, g_free);
    g_signal_connect(message, "got-chunk", G_CALLBACK(on_chunk), allowance);
    return TRUE;
}

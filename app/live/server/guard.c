#include "app/live/server/guard.h"

#include <libsoup/soup.h>
#include <string.h>

#include "app/live/server/key.h"

/* A page from elsewhere can point its own DNS name at this machine, but can't hide that name. */
static gboolean is_own_host(const StkCredentials *credentials)
{
    const char *header = credentials->host;
    g_autoptr(GSocketConnectable) parsed = header ? g_network_address_parse(header, 0, NULL) : NULL;
    if (!parsed)
        return FALSE;
    if (credentials->own && !(g_tls_certificate_verify(credentials->own, parsed, NULL) &
                              G_TLS_CERTIFICATE_BAD_IDENTITY))
        return TRUE;
    const char *name = g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed));

    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(name);
    if (address)
        return g_inet_address_get_is_loopback(address) || g_inet_address_get_is_any(address) ||
               g_inet_address_equal(address, credentials->local_address);

    g_autofree char *mdns_name = g_strconcat(g_get_host_name(), ".local", NULL);
    return g_ascii_strcasecmp(name, "localhost") == 0 ||
           g_ascii_strcasecmp(name, g_get_host_name()) == 0 ||
           g_ascii_strcasecmp(name, mdns_name) == 0;
}

static gboolean is_own_origin(const StkCredentials *credentials)
{
    g_autofree char *own =
        g_strconcat(credentials->secure ? "https://" : "http://", credentials->host, NULL);
    return !credentials->origin || g_ascii_strcasecmp(credentials->origin, own) == 0;
}

/* Takes the same time however much of `offered` is right. */
static gboolean is_key(const char *offered, const char *key)
{
    const size_t length = strlen(key);
    if (!offered || strlen(offered) != length)
        return FALSE;
    volatile unsigned difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)offered[i] ^ (unsigned char)key[i];
    return difference == 0;
}

static gboolean cookie_has_key(const char *header, const char *name, const char *key)
{
    if (!header)
        return FALSE;
    g_autoptr(GHashTable) cookies = soup_header_parse_semi_param_list(header);
    return is_key(g_hash_table_lookup(cookies, name), key);
}

static gboolean bearer_has_key(const char *header, const char *key)
{
    static const char SCHEME[] = "Bearer ";
    return header && g_ascii_strncasecmp(header, SCHEME, strlen(SCHEME)) == 0 &&
           is_key(header + strlen(SCHEME), key);
}

StkAdmission stk_guard_check(const StkCredentials *credentials, const char *key)
{
    if (!is_own_host(credentials))
        return STK_FOREIGN_HOST;
    if (!is_own_origin(credentials))
        return STK_FOREIGN_ORIGIN;
    if (!key || is_key(credentials->query_key, key) ||
        bearer_has_key(credentials->authorization, key))
        return STK_ADMITTED;
    g_autofree char *spectators = stk_key_for_spectators(key);
    if (is_key(credentials->query_key, spectators) ||
        bearer_has_key(credentials->authorization, spectators))
        return STK_ADMITTED_TO_WATCH;
    if (cookie_has_key(credentials->cookie, STK_KEY_COOKIE, key))
        return STK_ADMITTED;
    return cookie_has_key(credentials->cookie, STK_SPECTATOR_COOKIE, spectators)
               ? STK_ADMITTED_TO_WATCH
               : STK_WRONG_KEY;
}

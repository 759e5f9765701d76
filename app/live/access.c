#include "app/live/access.h"

#include "app/cli/terminal.h"
#include "app/live/invitation.h"
#include "app/live/server/certificate.h"
#include "pipelines/live/cameras.h"
#include "pipelines/live/phone.h"

void stk_access_clear(StkAccess *access)
{
    g_clear_pointer(&access->certificate, g_free);
    g_clear_pointer(&access->certificate_key, g_free);
}

static bool has_screen(void)
{
    return g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY");
}

static bool has_camera(void)
{
    g_autoptr(GPtrArray) cameras = stk_cameras_find_all();
    return cameras->len > 0;
}

static StkServer *listen_on_port(const StkAccess *access, GError **error)
{
    g_autoptr(GError) cause = NULL;
    StkServer *server = stk_server_new(access->port, access->share, &cause);
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
        g_set_error(error, STK_ERROR, STK_ERROR_INPUT,
                    "port %d is in use, perhaps by another stacko; stop that, or give --port%s",
                    access->port, access->open ? ", as in: stacko live --open --port 8081" : "");
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return server;
}

StkServer *stk_access_serve(StkAccess *access, const StkSource *source, GError **error)
{
    if (access->certificate_key && !access->certificate) {
        g_set_error_literal(error, STK_ERROR, STK_ERROR_USAGE,
                            "--certificate-key needs --certificate");
        return NULL;
    }
    g_autoptr(GTlsCertificate) own =
        access->certificate
            ? stk_certificate_load(access->certificate, access->certificate_key, error)
            : NULL;
    if (access->certificate && !own)
        return NULL;

    access->phone |= source->kind == STK_SOURCE_PHONE;
    if (!access->phone && access->open && source->kind == STK_SOURCE_ANY_CAMERA && !has_camera()) {
        stk_phone_invite(stk_phone_get());
        access->phone = TRUE;
    }
    access->share |= access->phone || (access->open && !has_screen());

    g_autoptr(StkServer) server = listen_on_port(access, error);
    if (!server)
        return NULL;
    /* Any shared table may be asked for HTTPS, but only a phone's camera can't do without. */
    const bool needed = access->phone || own;
    if ((needed || access->share) && !stk_server_secure(server, own, needed ? error : NULL) &&
        needed)
        return NULL;
    return g_steal_pointer(&server);
}

static void open_page(const StkServer *server)
{
    g_autofree char *link = stk_server_local_link(server);
    g_autoptr(GError) error = NULL;
    if (!g_app_info_launch_default_for_uri(link, NULL, &error))
        stk_warn("no browser could be started (%s); open the link yourself", error->message);
}

void stk_access_welcome(const StkAccess *access, const StkServer *server, FILE *stream,
                        StkLang lang)
{
    g_autofree char *link = stk_server_link(server);
    if (access->phone) {
        g_autofree char *camera_link = stk_server_camera_link(server);
        stk_print_camera_invitation(stream, link, camera_link, lang);
    } else {
        stk_print_invitation(stream, link, access->share, lang);
    }
    if (access->open && has_screen())
        open_page(server);
}

bool stk_port_answers(const char *address, int port)
{
    g_autoptr(GSocketAddress) place = g_inet_socket_address_new_from_string(address, (guint)port);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
    if (socket)
        g_socket_set_timeout(socket, 1);
    return socket && g_socket_connect(socket, place, NULL, NULL);
}

#include "app/live/invitation.h"

#include "app/cli/terminal.h"
#include "app/live/server/link.h"

void stk_print_invitation(FILE *stream, const char *link, bool shared, StkLang lang)
{
    if (shared) {
        g_autofree char *code = stk_link_qr_text(link, stk_terminal_has_colour(stream));
        fputs(code, stream);
    }
    fprintf(stream, "%s\n  %s\n", stk_text(lang, shared ? "live.open_shared" : "live.open"), link);
}

void stk_print_camera_invitation(FILE *stream, const char *link, const char *camera_link,
                                 StkLang lang)
{
    g_autofree char *code = stk_link_qr_text(camera_link, stk_terminal_has_colour(stream));
    fprintf(stream, "%s\n  %s\n%s\n%s  %s\n", stk_text(lang, "phone.table_link"), link,
            stk_text(lang, "phone.invitation"), code, camera_link);
}

void stk_print_spectator_invitation(FILE *stream, const char *link, StkLang lang)
{
    g_autofree char *code = stk_link_qr_text(link, stk_terminal_has_colour(stream));
    fprintf(stream, "%s%s\n  %s\n", code, stk_text(lang, "live.open_watch"), link);
}

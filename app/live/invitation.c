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

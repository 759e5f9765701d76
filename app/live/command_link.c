/* stacko link: prints the link and QR code of a shared table again, or renews its key. */
#include <stdlib.h>

#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "app/commands.h"
#include "app/live/access.h"
#include "app/live/invitation.h"
#include "app/live/server/link.h"

/* A table that is not shared listens on 127.0.0.1 alone, and not on the rest of loopback. */
static void warn_unless_shared(int port)
{
    if (stk_port_answers("127.0.0.2", port))
        return;
    if (stk_port_answers("127.0.0.1", port))
        stk_warn("port %d is open to this machine only, so phones can't use this link; start "
                 "'stacko live' with --share",
                 port);
    else
        stk_warn("nothing is listening on port %d, so this link does not work yet; start the table "
                 "with 'stacko live --share'",
                 port);
}

int stk_command_link(int argc, char **argv)
{
    gboolean renew = FALSE;
    gboolean watch = FALSE;
    const GOptionEntry entries[] = {
        {"renew", 0, 0, G_OPTION_ARG_NONE, &renew,
         "Make a new table key; the old link stops working within a second", NULL},
        {"watch", 0, 0, G_OPTION_ARG_NONE, &watch, "Print the link for spectators instead", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const StkUsage usage = {
        .arguments = "",
        .summary = "Print the link and QR code that open the page of 'stacko live --share'.",
        .examples = "  stacko link\n  stacko link --renew\n",
        .entries = entries,
    };
    g_auto(StkOptions) options = {0};
    g_autoptr(GError) error = NULL;
    if (!stk_options_parse(&options, &usage, argc, argv, &error))
        return stk_fail(error);
    if (options.argument_count > 0)
        return stk_fail_usage("link takes no argument");

    StkTableKey table;
    if (!stk_key_obtain(&table, renew, 0, &error))
        return stk_fail(error);
    g_autofree char *link =
        watch ? stk_link_for_spectators(&table, "/watch") : stk_link_new(&table);
    if (watch)
        stk_print_spectator_invitation(stdout, link, options.lang);
    else
        stk_print_invitation(stdout, link, true, options.lang);
    fflush(stdout);
    warn_unless_shared(table.port);
    return EXIT_SUCCESS;
}

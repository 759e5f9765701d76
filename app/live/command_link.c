/* stacko link: prints the link and QR code of a shared table again, or renews its key. */
#include <stdlib.h>

#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "app/commands.h"
#include "app/live/invitation.h"
#include "app/live/server/link.h"

int stk_command_link(int argc, char **argv)
{
    gboolean renew = FALSE;
    const GOptionEntry entries[] = {
        {"renew", 0, 0, G_OPTION_ARG_NONE, &renew,
         "Make a new table key; the old link stops working within a second", NULL},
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
    g_autofree char *link = stk_link_new(&table);
    stk_print_invitation(stdout, link, true, options.lang);
    return EXIT_SUCCESS;
}

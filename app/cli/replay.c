/* `stacko replay`: judges a recorded game again, without its video. */
#include <stdlib.h>

#include "app/cli/options.h"
#include "app/cli/print.h"
#include "app/cli/terminal.h"
#include "app/commands.h"
#include "app/game/json.h"
#include "app/game/record.h"

static const StkUsage USAGE = {
    .arguments = "RECORD",
    .summary = "Prints the games of a record that 'live' or 'analyze --record' wrote.",
    .examples = "  stacko replay game.jsonl\n",
    .common = STK_OPTION_JSON,
};

int stk_command_replay(int argc, char **argv)
{
    g_auto(StkOptions) options = {0};
    g_autoptr(GError) error = NULL;
    if (!stk_options_parse(&options, &USAGE, argc, argv, &error))
        return stk_fail(error);
    if (options.argument_count != 1)
        return stk_fail_usage("give one record, as in 'stacko replay game.jsonl'");

    g_autofree char *warning = NULL;
    g_autoptr(StkReferee) referee = stk_record_load(options.arguments[0], &warning, &error);
    if (!referee)
        return stk_fail(error);
    if (warning)
        stk_warn("%s", warning);

    if (options.json)
        stk_print_json(stk_games_json(referee, options.lang));
    else
        stk_print_games(stdout, referee, options.lang);
    return EXIT_SUCCESS;
}

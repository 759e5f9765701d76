/* `stacko replay`: judges a recorded game again, without its video. */
#include <stdlib.h>

#include "app/cli/options.h"
#include "app/cli/print.h"
#include "app/cli/terminal.h"
#include "app/commands.h"
#include "app/recording/output.h"
#include "app/recording/report/report.h"
#include "referee/json/json.h"
#include "referee/record/record.h"

static void recast(StkReferee *referee, const StkParty *given)
{
    for (int game = 1; game <= stk_referee_game_count(referee); game++) {
        const StkParty *recorded = stk_referee_party(referee, game);
        StkParty party = given->setup.players ? *given : *recorded;
        party.setup.rules = recorded->setup.rules | given->setup.rules;
        stk_referee_set_party_of(referee, game, &party);
    }
}

static bool judge_again(StkReferee *referee, const StkOptions *options, GError **error)
{
    recast(referee, &options->party);
    g_autoptr(StkNotes) notes = stk_options_read_notes(options, error);
    return notes && stk_notes_apply(notes, referee, error) &&
           (!options->record || stk_record_save(referee, options->record, error));
}

static bool check_report(const char *report, const StkOptions *options, GError **error)
{
    const char *taken[] = {options->arguments[0], options->notes_file, options->record};
    return stk_output_check(report, taken, G_N_ELEMENTS(taken), error);
}

int stk_command_replay(int argc, char **argv)
{
    g_autofree char *report = NULL;
    const GOptionEntry entries[] = {STK_REPORT_OPTION(&report), G_OPTION_ENTRY_NULL};
    const StkUsage usage = {
        .arguments = "RECORD",
        .summary = "Prints the games of a record that 'live' or 'analyze --record' wrote.\n"
                   "With notes, other players or more rules, it judges them again. The record\n"
                   "stays as it is, unless --record names it.",
        .examples = "  stacko replay game.jsonl --report game.html\n"
                    "  stacko replay game.jsonl --note 'start Bat' --note 'move 4 names green'\n"
                    "  stacko replay game.jsonl --notes game.notes --record game.jsonl\n",
        .common = STK_OPTION_PLAYERS | STK_OPTION_JSON | STK_OPTION_RECORD | STK_OPTION_NOTES,
        .entries = entries,
    };
    g_auto(StkOptions) options = {0};
    g_autoptr(GError) error = NULL;
    if (!stk_options_parse(&options, &usage, argc, argv, &error))
        return stk_fail(error);
    if (options.argument_count != 1)
        return stk_fail_usage("give one record, as in 'stacko replay game.jsonl'");

    if (report && !check_report(report, &options, &error))
        return stk_fail(error);

    g_autofree char *warning = NULL;
    g_autoptr(StkReferee) referee = stk_record_load(options.arguments[0], &warning, &error);
    if (!referee)
        return stk_fail(error);
    if (warning)
        stk_warn("%s", warning);
    if (!judge_again(referee, &options, &error))
        return stk_fail(error);

    if (options.json)
        stk_print_json(stk_games_json(referee, options.lang));
    else
        stk_print_games(stdout, referee, options.lang);
    fflush(stdout);
    return !report || stk_report_write(referee, options.lang, report, &error) ? EXIT_SUCCESS
                                                                              : stk_fail(error);
}

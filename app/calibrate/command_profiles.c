/* stacko profiles: lists the profiles that were saved by name. */
#include <glib/gstdio.h>
#include <stdlib.h>

#include "app/cli/options.h"
#include "app/cli/profiles.h"
#include "app/cli/terminal.h"
#include "app/commands.h"
#include "calib/profile_store.h"

static const StkUsage USAGE = {
    .summary = "Lists the profiles that 'stacko calibrate' has saved by name.",
    .examples = "  stacko profiles\n",
    .common = STK_OPTION_JSON,
};

static json_t *text_json(const char *text)
{
    g_autofree char *safe = stk_terminal_safe(text);
    return json_string(safe);
}

static json_t *date_json(const char *path)
{
    GStatBuf status;
    g_autoptr(GDateTime) time =
        g_stat(path, &status) == 0 ? g_date_time_new_from_unix_local(status.st_mtime) : NULL;
    g_autofree char *date = time ? g_date_time_format(time, "%F %R") : NULL;
    return date ? json_string(date) : json_null();
}

static json_t *entry_json(const char *name)
{
    g_autofree char *path = stk_profile_path(name);
    g_autoptr(GError) error = NULL;
    g_autofree StkProfile *profile = stk_profile_load(path, &error);
    return json_pack("{s:o, s:o, s:o, s:b, s:b, s:o}", "name", text_json(name), "path",
                     text_json(path), "saved", date_json(path), "colours",
                     profile && profile->has_palette, "print", profile && profile->has_print,
                     "error", error ? text_json(error->message) : json_null());
}

static void print_entry(const json_t *entry)
{
    const char *saved = json_string_value(json_object_get(entry, "saved"));
    const char *holds = json_string_value(json_object_get(entry, "error"));
    if (!holds && !json_is_true(json_object_get(entry, "print")))
        holds = "colours";
    else if (!holds)
        holds = json_is_true(json_object_get(entry, "colours")) ? "colours and print" : "print";
    printf("%-20s %-16s  %s\n", json_string_value(json_object_get(entry, "name")),
           saved ? saved : "", holds);
}

int stk_command_profiles(int argc, char **argv)
{
    g_auto(StkOptions) options = {0};
    g_autoptr(GError) error = NULL;
    if (!stk_options_parse(&options, &USAGE, argc, argv, &error))
        return stk_fail(error);
    if (options.argument_count > 0)
        return stk_fail_usage("profiles takes no argument");

    g_auto(GStrv) names = stk_profile_names();
    json_auto_t *entries = json_array();
    for (char **name = names; *name; name++)
        json_array_append_new(entries, entry_json(*name));
    if (options.json)
        stk_print_json(json_pack("{s:O}", "profiles", entries));
    else if (!*names)
        fputs("There is no profile yet; 'stacko calibrate --save NAME' makes one.\n", stderr);
    for (size_t i = 0; i < json_array_size(entries) && !options.json; i++)
        print_entry(json_array_get(entries, i));
    return EXIT_SUCCESS;
}

/* stacko doctor: checks what a table needs, says what to do, and writes a bundle for a bug report.
 */
#include <stdlib.h>

#include "app/cli/options.h"
#include "app/cli/terminal.h"
#include "app/commands.h"
#include "app/doctor/bundle.h"
#include "app/doctor/checks.h"
#include "app/live/server/key.h"
#include "app/recording/destination.h"
#include "pipelines/launch.h"
#include "pipelines/live/cameras.h"

typedef struct {
    StkOptions common;
    int port;
    char *bundle;
    gboolean with_picture;
} DoctorOptions;

typedef struct {
    bool quiet;
    json_t *checks;
    int failures;
} Report;

static const char *const STATUS_NAMES[] = {
    [STK_FINDING_OK] = "ok",
    [STK_FINDING_WARNING] = "warning",
    [STK_FINDING_FAILED] = "failed",
};

static bool parse_options(DoctorOptions *options, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"port", 0, 0, G_OPTION_ARG_INT, &options->port, "Check this port (default 8080)", "N"},
        {"bundle", 0, 0, G_OPTION_ARG_FILENAME, &options->bundle,
         "Write the bundle for a bug report here", "FILE.json"},
        {"with-picture", 0, 0, G_OPTION_ARG_NONE, &options->with_picture,
         "Put one of the camera's pictures in the bundle", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const StkUsage usage = {
        .arguments = "[SOURCE]",
        .summary = "Check the camera, plugins, permissions, port, speaker, clock and speed, and\n"
                   "write a bundle for a bug report. SOURCE is as for 'stacko live'.",
        .examples =
            "  stacko doctor\n  stacko doctor /dev/video0 --bundle bug.json --with-picture\n",
        .common = STK_OPTION_JSON,
        .entries = entries,
    };
    if (!stk_options_parse(&options->common, &usage, argc, argv, error))
        return false;
    if (options->common.argument_count > 1)
        return STK_BAD_USAGE(error,
                             "doctor takes one SOURCE; put a GStreamer description in quotes");
    if (options->port < 0 || options->port > G_MAXUINT16)
        return STK_BAD_USAGE(error, "--port takes a number from 0 to 65535");
    const char *source = options->common.arguments[0];
    return !options->bundle ||
           stk_destination_check(options->bundle, STK_FILE_BUNDLE, &source, 1, error);
}

/* Takes over `found`, and prints it at once: the next check may take seconds. */
static void note(Report *report, const char *name, StkFinding found)
{
    g_auto(StkFinding) finding = found;
    const char *status = STATUS_NAMES[finding.status];
    report->failures += finding.status == STK_FINDING_FAILED;
    json_array_append_new(report->checks,
                          json_pack("{s:s, s:s, s:s, s:s?}", "check", name, "status", status,
                                    "text", finding.text, "remedy", finding.remedy));
    if (report->quiet)
        return;
    printf("%-8s %-12s %s\n", status, name, finding.text);
    if (finding.remedy)
        printf("%-21s → %s\n", "", finding.remedy);
    fflush(stdout);
}

static bool examine(const DoctorOptions *options, GError **error)
{
    stk_cameras_hush();
    if (!stk_gstreamer_init(error))
        return false;
    json_auto_t *checks = json_array();
    Report report = {.quiet = options->common.json, .checks = checks};
    g_autoptr(GstSample) frame = NULL;
    note(&report, "camera", stk_check_camera(options->common.arguments[0], &frame));
    note(&report, "plugins", stk_check_plugins());
    note(&report, "permissions", stk_check_permissions());
    note(&report, "port", stk_check_port(options->port));
    note(&report, "speaker", stk_check_speaker());
    note(&report, "clock", stk_check_clock());
    note(&report, "speed", stk_check_speed());

    GstSample *picture = options->with_picture ? frame : NULL;
    g_autofree char *path = options->bundle ? g_strdup(options->bundle) : stk_bundle_default_path();
    g_autofree char *shown = stk_terminal_safe(path);
    const bool written = stk_bundle_write(path, checks, picture, error);
    if (options->common.json)
        stk_print_json(
            json_pack("{s:O, s:s?}", "checks", checks, "bundle", written ? shown : NULL));
    else if (written)
        printf("\nFor a bug report, attach %s. It holds no key and %s.\n", shown,
               picture ? "one picture" : "no picture");
    fflush(stdout);
    return written && (report.failures == 0 ||
                       STK_BAD_INPUT(error, "%d of the checks failed", report.failures));
}

int stk_command_doctor(int argc, char **argv)
{
    DoctorOptions options = {.port = STK_DEFAULT_PORT};
    g_autoptr(GError) error = NULL;
    const bool well = parse_options(&options, argc, argv, &error) && examine(&options, &error);
    stk_options_clear(&options.common);
    g_free(options.bundle);
    return well ? EXIT_SUCCESS : stk_fail(error);
}

/* Times `stacko analyze` on the sample, which also tries decoding, vision and the rules. */
#include <gio/gio.h>
#include <jansson.h>
#include <stdbool.h>

#include "app/doctor/checks.h"

#define PROGRAM "/proc/self/exe"
#define SECONDS 15 /* of the sample: finding the tower, and two moves */

/* Times real time. The sample is 720p24, and a camera's 1080p30 is more work. */
static const double AMPLE_SPEED = 2;

/* Beside an installed program, or one in a build folder. */
static char *find_sample(void)
{
    static const char *const PLACES[] = {"../share/stacko/samples", "../samples"};
    g_autofree char *program = g_file_read_link(PROGRAM, NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        g_autofree char *path = g_build_filename(folder, PLACES[i], "short.mp4", NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static bool sees_moves(const char *sample)
{
    g_autoptr(GSubprocess) process = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, PROGRAM,
        "analyze", sample, "--players", "3", "--to", G_STRINGIFY(SECONDS), "--json", NULL);
    g_autofree char *output = NULL;
    if (!process || !g_subprocess_communicate_utf8(process, NULL, NULL, &output, NULL, NULL))
        return false;
    json_auto_t *game = json_loads(output, 0, NULL);
    return json_array_size(json_object_get(game, "moves")) > 0;
}

StkFinding stk_check_speed(void)
{
    g_autofree char *sample = find_sample();
    if (!sample)
        return stk_finding(STK_FINDING_WARNING, "Install the whole package, with its samples.",
                           "Not measured, because the sample game was not found");
    g_autoptr(GTimer) timer = g_timer_new();
    if (!sees_moves(sample))
        return stk_finding(STK_FINDING_FAILED,
                           "Install any missing plugins; 'stacko analyze' on it names the cause.",
                           "%s could not be refereed", sample);
    const double speed = SECONDS / g_timer_elapsed(timer, NULL);
    const StkFindingStatus status = speed >= AMPLE_SPEED ? STK_FINDING_OK
                                    : speed >= 1         ? STK_FINDING_WARNING
                                                         : STK_FINDING_FAILED;
    return stk_finding(status,
                       status == STK_FINDING_OK
                           ? NULL
                           : "Calls may come late. Close other programs; give a Pi its own power "
                             "supply and a fan.",
                       "The sample game is refereed at %.1f times real time", speed);
}

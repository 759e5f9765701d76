#include "tests/pipelines/studio.h"

#include <CUnit/CUnit.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "tests/support/scratch.h"
#include "vision/image/sampler.h"

static const guint8 QUARTERS[4][3] = {{208, 32, 32}, {32, 64, 200}, {32, 160, 64}, {225, 225, 225}};
/* Of 255. HDR in eight bits is off by up to 13, and a wrong range or matrix by 18. */
static const float TOLERANCE = 14;

void studio_open(void)
{
    g_setenv("XDG_STATE_HOME", scratch_folder(), TRUE);
    if (g_chdir(scratch_folder()) != 0)
        g_error("cannot enter %s", scratch_folder());
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

    g_autoptr(GString) card = g_string_new(NULL);
    g_string_printf(card, "P6\n%d %d\n255\n", CARD_WIDTH, CARD_HEIGHT);
    for (int y = 0; y < CARD_HEIGHT; y++)
        for (int x = 0; x < CARD_WIDTH; x++)
            g_string_append_len(
                card, (const char *)QUARTERS[2 * (2 * y / CARD_HEIGHT) + 2 * x / CARD_WIDTH], 3);
    g_file_set_contents("card.ppm", card->str, (gssize)card->len, NULL);
    copy_start(SAMPLES_DIR "/short.mp4", "game.mp4", 1);
    copy_start(SAMPLES_DIR "/tower-3.jpg", "tower.jpg", 1);
}

void ffmpeg(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *arguments = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *command = g_strconcat("ffmpeg -nostdin -v error -y ", arguments, NULL);
    int status = -1;
    CU_ASSERT_TRUE_FATAL(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    CU_ASSERT_EQUAL_FATAL(status, 0);
}

void film_card_in_hdr(const char *transfer, const char *path)
{
    ffmpeg("-loop 1 -t 0.6 -i card.ppm -vf "
           "format=gbrp,zscale=tin=bt709:pin=bt709:p=bt709:m=gbr:t=linear:npl=203,"
           "format=gbrpf32le,zscale=p=bt2020:t=%s:m=bt2020nc:r=tv:npl=203,format=yuv420p10le "
           "-c:v libx265 -preset ultrafast -x265-params log-level=error -tag:v hvc1 "
           "-color_primaries bt2020 -color_trc %s -colorspace bt2020nc %s",
           transfer, transfer, path);
}

bool shows_card(const StkFrame *frame)
{
    double shape = (double)frame->width / frame->height * CARD_HEIGHT / CARD_WIDTH;
    bool same = fabs(shape - 1) < 0.05;
    if (!same)
        printf("\n    the picture is %d x %d", frame->width, frame->height);
    StkView view = stk_view_of(frame);
    for (int i = 0; i < 4; i++) {
        StkPoint centre = {frame->width * (i % 2 ? 0.75F : 0.25F),
                           frame->height * (i < 2 ? 0.25F : 0.75F)};
        StkRgb seen;
        stk_sample(&view, stk_box_patch(stk_box_around(centre, 4)), 1, 1, &seen);
        StkRgb wanted = {QUARTERS[i][0] / 255.0F, QUARTERS[i][1] / 255.0F, QUARTERS[i][2] / 255.0F};
        if (255 * stk_rgb_difference(seen, wanted) > TOLERANCE) {
            printf("\n    quarter %d is %.0f %.0f %.0f", i, 255 * seen.r, 255 * seen.g,
                   255 * seen.b);
            same = false;
        }
    }
    return same;
}

void copy_start(const char *from, const char *to, double share)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    if (!g_file_get_contents(from, &data, &size, NULL))
        g_error("%s is missing", from);
    g_file_set_contents(to, data, (gssize)(share * (double)size), NULL);
}

const char *text_of(const char *path)
{
    static char *text;
    g_clear_pointer(&text, g_free);
    return g_file_get_contents(path, &text, NULL, NULL) ? text : "";
}

bool has_leftovers(void)
{
    g_autoptr(GDir) listing = g_dir_open(".", 0, NULL);
    for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing))
        if (g_str_has_prefix(name, ".stacko"))
            return true;
    return false;
}

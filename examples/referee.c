/* Referees a video with libstacko alone. FFmpeg supplies the frames:
 *
 *     cc referee.c $(pkg-config --cflags --libs stacko) -o referee
 *     ffmpeg -v error -i game.mp4 -vf fps=10 -f image2pipe -c:v ppm - | ./referee Ana,Bat,Chen */
#include <stdio.h>
#include <stdlib.h>

#include <stacko.h>

static const double FRAMES_A_SECOND = 10;

static void print_call(void *user, const StkSessionCall *call)
{
    if (call->verdict || call->urgent)
        fprintf(user, "%5.1f  %-7s  %s\n", call->time, call->verdict ? call->verdict : "",
                call->text);
}

/* Feeds one PPM picture from standard input. */
static bool feed(StkSession *session, double time)
{
    char size[32];
    if (scanf("P6 %31[0-9 ] 255%*c", size) != 1)
        return false;
    char *rest = NULL;
    int width = (int)strtol(size, &rest, 10);
    int height = (int)strtol(rest, NULL, 10);
    uint8_t *pixels = calloc(height, 3 * (size_t)width);
    StkFrame frame = stk_frame_from_rgb(pixels, width, height, 3 * width, 3);
    bool fed = pixels && fread(pixels, 3 * (size_t)width * height, 1, stdin) == 1 &&
               stk_session_feed(session, &frame, time);
    free(pixels);
    return fed;
}

int main(int argc, char **argv)
{
    StkSessionOptions options = STK_SESSION_OPTIONS;
    options.players = argc > 1 ? argv[1] : "2";
    options.listener = print_call;
    options.user = stdout;
    char *error = NULL;
    StkSession *session = stk_session_new(&options, &error);
    if (!session) {
        fprintf(stderr, "%s\n", error);
        free(error);
        return EXIT_FAILURE;
    }
    int frames = 0;
    while (feed(session, frames / FRAMES_A_SECOND))
        frames++;
    stk_session_finish(session);
    stk_session_free(session);
    if (frames == 0)
        fputs("there are no PPM pictures on standard input\n", stderr);
    return frames > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

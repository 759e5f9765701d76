/* Makes the small photos and videos that the tests read. FFmpeg writes most of them, so that no
 * fault of GStreamer's writers can hide the same fault in its readers. */
#ifndef STACKO_TESTS_PIPELINES_STUDIO_H
#define STACKO_TESTS_PIPELINES_STUDIO_H

#include <glib.h>
#include <stdbool.h>

#include "vision/frame.h"

/* The test card has a different colour in each quarter, which shows up any turn, flip or tint. */
enum {
    CARD_WIDTH = 192,
    CARD_HEIGHT = 128,
};

/* Moves into a new folder, which is removed at exit. It holds the card as card.ppm, and copies of
 * two samples as game.mp4 and tower.jpg. */
void studio_open(void);

/* Runs FFmpeg there with arguments split as a shell would, and fails the test if it fails. */
void ffmpeg(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Ten-bit H.265, as phones film it. `transfer` is FFmpeg's name for the curve. */
void film_card_in_hdr(const char *transfer, const char *path);

/* Whether vision, looking at `frame`, sees the upright card in its true colours. */
bool shows_card(const StkFrame *frame);

/* Writes the first `share` of the file `from` as `to`. */
void copy_start(const char *from, const char *to, double share);

/* The text of a file, or "" if there is none. It is valid until the next call. */
const char *text_of(const char *path);

/* Whether the folder holds a draft that was left behind. */
bool has_leftovers(void);

#endif

/* The table's eye: the feed from its source, and how that source is doing. */
#ifndef STACKO_APP_LIVE_EYE_H
#define STACKO_APP_LIVE_EYE_H

#include "pipelines/live/feed.h"

/* Read its fields freely, but keep no pointer: a file gets a new feed and lookout for each game. */
typedef struct {
    const StkSource *source;
    StkLookout *lookout;
    StkFeed *feed;
    StkHealth health;
    char *detail; /* GStreamer's word on the fault, or NULL */

    StkFeedListener listener;
    StkSource playing;
    StkVisionOptions vision;
    StkProfile profile;
} StkEye;

/* Borrows `source`. Nothing is seen before stk_eye_open(). */
void stk_eye_init(StkEye *eye, const StkSource *source, const StkFeedListener *listener);
void stk_eye_clear(StkEye *eye);

/* Starts watching with no memory of any tower. A file is played from its beginning; with `hold`, it
 * stays on its first frame, so that the players can be named without missing a move. */
bool stk_eye_open(StkEye *eye, bool hold, GError **error);

/* Both take effect at the next frame, and last from game to game. `profile` may be NULL. */
void stk_eye_set_profile(StkEye *eye, const StkProfile *profile);
void stk_eye_set_hint(StkEye *eye, StkBox hint);

/* The time of the last frame, on the clock of the game. */
double stk_eye_time(const StkEye *eye);

#endif

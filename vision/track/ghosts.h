/* What was in the background and has gone, such as a hand in the first picture, differs from it as
 * much as something that has come. But its outline is in the background, and not in the picture. */
#ifndef STACKO_VISION_TRACK_GHOSTS_H
#define STACKO_VISION_TRACK_GHOSTS_H

#include "vision/track/surroundings.h"

/* Takes the background from `now` wherever that is so, around the tower. */
void stk_absorb_ghosts(StkSurroundings *surroundings);

#endif

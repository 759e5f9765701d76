/* "Show me": serves the clips, from memory or from the folder of --keep. */
#ifndef STACKO_APP_LIVE_ROUTES_CLIPS_H
#define STACKO_APP_LIVE_ROUTES_CLIPS_H

#include "app/live/routes/site.h"

/* `ready` is called whenever there is another clip. */
StkClips *stk_clips_new(StkSite *site, void (*ready)(StkSite *site));
void stk_clips_free(StkClips *clips);

/* For each clip of the game, by its id, the address of its files without their endings. */
json_t *stk_clips_json(const StkClips *clips, const StkReferee *referee, int game);

/* {"times"} of the replay of the current game's fall, or null. */
json_t *stk_clips_fall_json(const StkClips *clips);

#endif

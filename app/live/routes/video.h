/* A video dropped on the page: taking it in, following its analysis, and its report. One at a time.
 */
#ifndef STACKO_APP_LIVE_ROUTES_VIDEO_H
#define STACKO_APP_LIVE_ROUTES_VIDEO_H

#include "app/live/routes/site.h"

/* Adds its routes to the site. */
StkVideoDrop *stk_video_drop_new(StkSite *site);
void stk_video_drop_free(StkVideoDrop *drop);

#endif

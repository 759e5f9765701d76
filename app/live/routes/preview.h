/* GET /api/picture.jpg. Each request waits for the next frame, and all who wait share one JPEG: so
 * nothing is encoded while nobody watches, and a slow phone just asks less often. */
#ifndef STACKO_APP_LIVE_ROUTES_PREVIEW_H
#define STACKO_APP_LIVE_ROUTES_PREVIEW_H

#include "app/live/routes/site.h"

/* One for each camera. */
StkPreview *stk_preview_new(StkSite *site);
void stk_preview_free(StkPreview *previews);

#endif

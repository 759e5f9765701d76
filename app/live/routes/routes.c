/* Makes the site, with the routes of every file in this folder. */
#include "app/live/routes/preview.h"
#include "app/live/routes/site.h"
#include "app/live/routes/slow_motion.h"
#include "app/live/routes/video.h"

StkSite *stk_site_new(StkServer *server, StkController *controller, StkTuner *tuner, StkLang lang,
                      bool lang_given)
{
    StkSite *site = g_new(StkSite, 1);
    *site = (StkSite){.server = server,
                      .controller = controller,
                      .tuner = tuner,
                      .lang = lang,
                      .lang_given = lang_given};
    site->preview = stk_preview_new(site);
    site->slow_motion = stk_slow_motion_new(site, stk_site_publish);
    site->video_drop = stk_video_drop_new(site);
    stk_site_add_page(site);
    stk_site_add_state(site);
    stk_site_add_actions(site);
    stk_site_add_phone(site);
    stk_site_add_sight(site);
    stk_site_add_calibration(site);
    return site;
}

void stk_site_free(StkSite *site)
{
    stk_preview_free(site->preview);
    stk_slow_motion_free(site->slow_motion);
    stk_video_drop_free(site->video_drop);
    g_free(site);
}

/* Makes the site, with the routes of every file in this folder. */
#include "app/live/routes/clips.h"
#include "app/live/routes/preview.h"
#include "app/live/routes/site.h"
#include "app/live/routes/video.h"

StkSite *stk_site_new(StkServer *server, StkController *controller, StkTuner *tuner,
                      StkPastGames *past, StkKeeper *keeper, StkListening *listening)
{
    StkSite *site = g_new(StkSite, 1);
    *site = (StkSite){.server = server,
                      .controller = controller,
                      .tuner = tuner,
                      .past = past,
                      .keeper = keeper,
                      .listening = listening};
    site->balance = stk_balance_watch_new(controller);
    site->preview = stk_preview_new(site);
    site->clips = stk_clips_new(site, stk_site_publish);
    site->video_drop = stk_video_drop_new(site);
    stk_site_add_page(site);
    stk_site_add_state(site);
    stk_site_add_actions(site);
    stk_site_add_games(site);
    stk_site_add_history(site);
    stk_site_add_spectators(site);
    stk_site_add_listening(site);
    stk_site_add_phone(site);
    stk_site_add_sight(site);
    stk_site_add_calibration(site);
    stk_site_add_profile(site);
    return site;
}

void stk_site_free(StkSite *site)
{
    stk_balance_watch_free(site->balance);
    stk_preview_free(site->preview);
    stk_clips_free(site->clips);
    g_queue_clear_full(&site->taps, g_free);
    stk_video_drop_free(site->video_drop);
    g_free(site);
}

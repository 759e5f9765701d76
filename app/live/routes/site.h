/* All that a table offers over HTTP; docs/api.md lists it. Each file in this folder has one table
 * of routes, and routes.c adds them all. */
#ifndef STACKO_APP_LIVE_ROUTES_SITE_H
#define STACKO_APP_LIVE_ROUTES_SITE_H

#include "app/live/controller.h"
#include "app/live/server/server.h"
#include "app/live/tuner.h"

typedef struct StkPreview StkPreview;
typedef struct StkSlowMotion StkSlowMotion;
typedef struct StkVideoDrop StkVideoDrop;

/* The `user` of every route. */
typedef struct {
    StkServer *server;
    StkController *controller;
    StkTuner *tuner;
    StkPreview *preview;
    StkSlowMotion *slow_motion;
    StkVideoDrop *video_drop;
    StkLang lang;    /* for a client that asks for none that the catalogue has */
    bool lang_given; /* by --lang, which then outranks the browser */
} StkSite;

/* Borrows all three. Free the site after them, with no turn of the main loop between. */
StkSite *stk_site_new(StkServer *server, StkController *controller, StkTuner *tuner, StkLang lang,
                      bool lang_given);
void stk_site_free(StkSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkSite, stk_site_free)

/* By ?lang=, then --lang, then Accept-Language, then the locale. */
StkLang stk_site_lang(const StkRequest *request);

/* Sends the catalogue's message `key` as the error, in the request's language. */
void stk_site_refuse(const StkRequest *request, SoupStatus status, const char *key);

/* The "state" event: all that the page shows. A new reference. */
json_t *stk_site_state(StkSite *site, StkLang lang);

/* Sends every client the state; changes of the table do so by themselves. */
void stk_site_publish(StkSite *site);

void stk_site_add_page(StkSite *site);
void stk_site_add_state(StkSite *site);
void stk_site_add_actions(StkSite *site);
void stk_site_add_phone(StkSite *site);
void stk_site_add_sight(StkSite *site);
void stk_site_add_calibration(StkSite *site);

#endif

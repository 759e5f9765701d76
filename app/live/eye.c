#include "app/live/eye.h"

static void on_observed(void *user, const StkObservation *observation)
{
    const StkEye *eye = user;
    eye->listener.observed(eye->listener.user, observation);
}

/* The listener runs first, so that it can compare the new health with the old. */
static void on_health(void *user, StkHealth health, const char *detail)
{
    StkEye *eye = user;
    eye->listener.health(eye->listener.user, health, detail);
    eye->health = health;
    g_free(eye->detail);
    eye->detail = g_strdup(detail);
}

void stk_eye_init(StkEye *eye, const StkSource *source, const StkFeedListener *listener)
{
    *eye = (StkEye){.source = source, .listener = *listener};
}

void stk_eye_clear(StkEye *eye)
{
    g_clear_pointer(&eye->feed, stk_feed_free);
    g_clear_pointer(&eye->lookout, stk_lookout_unref);
    g_clear_pointer(&eye->detail, g_free);
    eye->health = STK_HEALTH_STARTING;
}

bool stk_eye_open(StkEye *eye, bool hold, GError **error)
{
    if (eye->feed && eye->source->kind != STK_SOURCE_FILE) {
        stk_lookout_start_over(eye->lookout);
        return true;
    }
    stk_eye_clear(eye);
    eye->playing = *eye->source;
    if (hold && eye->source->kind == STK_SOURCE_FILE)
        eye->playing.kind = STK_SOURCE_FIRST_FRAME;
    eye->lookout = stk_lookout_new(&eye->vision);
    const StkFeedListener listener = {on_observed, on_health, eye};
    eye->feed = stk_feed_start(&eye->playing, eye->lookout, &listener, error);
    return eye->feed != NULL;
}

void stk_eye_set_profile(StkEye *eye, const StkProfile *profile)
{
    if (profile)
        eye->profile = *profile;
    eye->vision.profile = profile ? &eye->profile : NULL;
    if (eye->lookout)
        stk_lookout_set_profile(eye->lookout, profile);
}

void stk_eye_set_hint(StkEye *eye, StkBox hint)
{
    eye->vision.hint = hint;
    if (eye->lookout)
        stk_lookout_set_hint(eye->lookout, hint);
}

double stk_eye_time(const StkEye *eye)
{
    StkSight sight;
    stk_lookout_get_sight(eye->lookout, &sight);
    return sight.time;
}

#include "app/live/input.h"

static void on_observed(void *user, const StkObservation *observation)
{
    const StkInput *input = user;
    input->listener.observed(input->listener.user, observation);
}

/* The listener runs first, so that it can compare the new health with the old. */
static void on_health(void *user, StkHealth health, const char *detail)
{
    StkInput *input = user;
    input->listener.health(input->listener.user, health, detail);
    input->health = health;
    g_free(input->detail);
    input->detail = g_strdup(detail);
}

void stk_input_init(StkInput *input, const StkSource *source, const StkFeedListener *listener)
{
    *input = (StkInput){.source = source, .listener = *listener};
}

void stk_input_clear(StkInput *input)
{
    g_clear_pointer(&input->feed, stk_feed_free);
    g_clear_pointer(&input->shared, stk_shared_watcher_unref);
    g_clear_pointer(&input->detail, g_free);
    input->health = STK_HEALTH_STARTING;
}

bool stk_input_open(StkInput *input, bool hold, GError **error)
{
    if (input->feed && input->source->kind != STK_SOURCE_FILE) {
        stk_shared_watcher_start_over(input->shared);
        return true;
    }
    stk_input_clear(input);
    input->playing = *input->source;
    if (hold && input->source->kind == STK_SOURCE_FILE)
        input->playing.kind = STK_SOURCE_FIRST_FRAME;
    input->shared = stk_shared_watcher_new(&input->vision);
    const StkFeedListener listener = {on_observed, on_health, input};
    input->feed = stk_feed_start(&input->playing, input->shared, &listener, error);
    return input->feed != NULL;
}

void stk_input_set_profile(StkInput *input, const StkProfile *profile)
{
    if (profile && !profile->has_palette && !profile->has_print)
        profile = NULL; /* it holds only words */
    if (profile)
        input->profile = *profile;
    input->vision.profile = profile ? &input->profile : NULL;
    if (input->shared)
        stk_shared_watcher_set_profile(input->shared, profile);
}

void stk_input_set_hint(StkInput *input, StkBox hint)
{
    input->vision.hint = hint;
    if (input->shared)
        stk_shared_watcher_set_hint(input->shared, hint);
}

double stk_input_time(const StkInput *input)
{
    StkSight sight;
    stk_shared_watcher_get_sight(input->shared, &sight);
    return sight.time;
}

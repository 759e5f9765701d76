#include "app/live/active_profile.h"

#include "app/cli/profiles.h"
#include "app/cli/taught_words.h"

void stk_active_profile_init(StkActiveProfile *active, StkInput *input, const char *given)
{
    *active = (StkActiveProfile){.input = input, .name = given, .given = given != NULL};
    if (given)
        return;
    active->name = stk_source_is_file(input->source) ? "video" : "table";
    g_autofree StkProfile *saved = stk_profile_load_if_saved(active->name);
    if (saved)
        stk_input_set_profile(input, saved);
}

const StkProfile *stk_active_profile_get(const StkActiveProfile *active)
{
    return active->input->vision.profile;
}

static bool store(const StkActiveProfile *active, const StkProfile *profile, GError **error)
{
    g_autofree StkProfile *old = NULL;
    if (!stk_profile_peek(active->name, &old, error))
        return false;
    if (profile)
        return stk_profile_save_keeping_words(active->name, profile, error);
    return active->given || !old ||
           stk_profile_save_keeping_words(active->name, &(StkProfile){0}, error);
}

bool stk_active_profile_set(StkActiveProfile *active, const StkProfile *profile, GError **error)
{
    const StkProfile *current = stk_active_profile_get(active);
    active->can_undo = true;
    active->had_previous = current != NULL;
    if (current)
        active->previous = *current;
    stk_input_set_profile(active->input, profile);
    if (active->changed)
        active->changed(active->user);
    return store(active, profile, error);
}

bool stk_active_profile_undo(StkActiveProfile *active, GError **error)
{
    const StkProfile previous = active->previous;
    const bool stored =
        stk_active_profile_set(active, active->had_previous ? &previous : NULL, error);
    active->can_undo = false;
    return stored;
}

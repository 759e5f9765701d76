#include "app/live/inputs.h"

#include "referee/fusion/fusion.h"

enum {
    TICK_MS = 100,
};

typedef struct {
    StkInputs *inputs;
    int index;
    StkInput input;
} InputSlot;

struct StkInputs {
    InputSlot slots[STK_MOST_CAMERAS];
    int count;
    StkInputsListener listener;
    StkFusion *fusion; /* NULL with one camera */
    bool is_split;
    guint timer;
};

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

StkInput *stk_inputs_at(StkInputs *inputs, int camera)
{
    return camera >= 0 && camera < inputs->count ? &inputs->slots[camera].input : NULL;
}

static void on_observed(void *user, const StkObservation *observation)
{
    const InputSlot *slot = user;
    StkInputs *inputs = slot->inputs;
    if (!inputs->fusion) {
        inputs->listener.observed(inputs->listener.user, observation);
        return;
    }
    stk_fusion_take(inputs->fusion, slot->index, observation, now());
    if (stk_fusion_is_split(inputs->fusion) && !inputs->is_split)
        inputs->listener.split(inputs->listener.user);
    inputs->is_split = stk_fusion_is_split(inputs->fusion);
}

static void on_health(void *user, StkHealth health, const char *detail)
{
    const InputSlot *slot = user;
    StkInputs *inputs = slot->inputs;
    if (inputs->fusion && health != STK_HEALTH_RUNNING) {
        stk_fusion_lose(inputs->fusion, slot->index);
        if (inputs->slots[!slot->index].input.health != STK_HEALTH_RUNNING)
            stk_fusion_finish(inputs->fusion);
    }
    inputs->listener.health(inputs->listener.user, slot->index, health, detail);
}

static bool has_file(const StkInputs *inputs)
{
    return stk_source_is_file(inputs->slots[0].input.source) ||
           stk_source_is_file(inputs->slots[1].input.source);
}

static bool has_only_files(const StkInputs *inputs)
{
    return stk_source_is_file(inputs->slots[0].input.source) &&
           stk_source_is_file(inputs->slots[1].input.source);
}

/* A file begins again for each game, and a camera beside it has been running all along. */
static void set_file_clock(StkInputs *inputs)
{
    const int file = stk_source_is_file(inputs->slots[0].input.source) ? 0 : 1;
    stk_shared_watcher_skip_to(inputs->slots[file].input.shared,
                               stk_input_time(&inputs->slots[!file].input));
}

/* A camera that has yet to send its first frame will start on the other's clock. */
static void set_late_clock(StkInputs *inputs)
{
    StkSight sight;
    for (int camera = 0; camera < inputs->count; camera++) {
        stk_shared_watcher_get_sight(inputs->slots[camera].input.shared, &sight);
        if (sight.frames > 0)
            continue;
        stk_shared_watcher_get_sight(inputs->slots[!camera].input.shared, &sight);
        if (sight.frames > 0)
            stk_shared_watcher_skip_to(inputs->slots[camera].input.shared, sight.time);
    }
}

static gboolean tick(gpointer data)
{
    StkInputs *inputs = data;
    if (!has_only_files(inputs))
        set_late_clock(inputs);
    stk_fusion_tick(inputs->fusion, now());
    return G_SOURCE_CONTINUE;
}

/* A file begins again, so what was learnt of its clock goes too. */
static void fuse_afresh(StkInputs *inputs)
{
    if (inputs->fusion && !has_file(inputs)) {
        stk_fusion_start_over(inputs->fusion);
        return;
    }
    g_clear_pointer(&inputs->fusion, stk_fusion_free);
    inputs->fusion = stk_fusion_new(has_file(inputs) ? STK_FUSE_PLAYBACK : STK_FUSE_LIVE,
                                    inputs->listener.observed, inputs->listener.user);
}

StkInputs *stk_inputs_new(const StkSource *first, const StkSource *second,
                          const StkInputsListener *listener)
{
    StkInputs *inputs = g_new0(StkInputs, 1);
    inputs->count = second ? 2 : 1;
    inputs->listener = *listener;
    for (int camera = 0; camera < inputs->count; camera++) {
        InputSlot *slot = &inputs->slots[camera];
        *slot = (InputSlot){.inputs = inputs, .index = camera};
        stk_input_init(&slot->input, camera == 0 ? first : second,
                       &(StkFeedListener){on_observed, on_health, slot});
    }
    return inputs;
}

void stk_inputs_free(StkInputs *inputs)
{
    g_clear_handle_id(&inputs->timer, g_source_remove);
    for (int camera = 0; camera < inputs->count; camera++)
        stk_input_clear(&inputs->slots[camera].input);
    g_clear_pointer(&inputs->fusion, stk_fusion_free);
    g_free(inputs);
}

bool stk_inputs_open(StkInputs *inputs, bool hold, GError **error)
{
    if (inputs->count > 1)
        fuse_afresh(inputs);
    for (int camera = 0; camera < inputs->count; camera++)
        if (!stk_input_open(&inputs->slots[camera].input, hold, error))
            return false;
    if (inputs->fusion && has_file(inputs) && !has_only_files(inputs))
        set_file_clock(inputs);
    if (inputs->fusion && !inputs->timer)
        inputs->timer = g_timeout_add(TICK_MS, tick, inputs);
    return true;
}

void stk_inputs_skip_to(StkInputs *inputs, double time)
{
    for (int camera = 0; camera < inputs->count; camera++)
        stk_shared_watcher_skip_to(inputs->slots[camera].input.shared, time);
}

void stk_inputs_start_over(StkInputs *inputs)
{
    if (inputs->fusion)
        stk_fusion_start_over(inputs->fusion);
    for (int camera = 0; camera < inputs->count; camera++)
        stk_shared_watcher_start_over(inputs->slots[camera].input.shared);
}

void stk_inputs_resume(StkInputs *inputs, const StkTower *tower, int next_move_id)
{
    if (inputs->fusion)
        stk_fusion_resume(inputs->fusion, tower, next_move_id);
    for (int camera = 0; camera < inputs->count; camera++)
        stk_shared_watcher_resume(inputs->slots[camera].input.shared, tower, next_move_id);
}

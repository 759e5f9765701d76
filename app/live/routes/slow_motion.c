#include "app/live/routes/slow_motion.h"

#include <stdlib.h>
#include <string.h>

#include "pipelines/live/shrink.h"
#include "referee/notation/block_json.h"

#define PATH_PREFIX "/api/replay/"
#define SECONDS_BEFORE 1.5 /* the touch that did it */
#define SECONDS_AFTER 1.5  /* the last block has come to rest */

struct StkSlowMotion {
    StkSite *site;
    void (*ready)(StkSite *site);
    int game;
    StkFall fall;
    guint cut_timer;
    GCancellable *encoding;
    json_t *times;
    GPtrArray *jpegs; /* NULL until they are ready */
};

static void forget(StkSlowMotion *replay)
{
    g_clear_handle_id(&replay->cut_timer, g_source_remove);
    g_cancellable_cancel(replay->encoding);
    g_clear_object(&replay->encoding);
    g_clear_pointer(&replay->times, json_decref);
    g_clear_pointer(&replay->jpegs, g_ptr_array_unref);
}

static void encode(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    (void)source;
    const GArray *stills = data;
    GPtrArray *jpegs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < stills->len && !g_cancellable_is_cancelled(cancellable); i++)
        g_ptr_array_add(jpegs, stk_frame_to_jpeg(g_array_index(stills, StkTimedFrame, i).frame));
    g_task_return_pointer(task, jpegs, (GDestroyNotify)g_ptr_array_unref);
}

static void on_encoded(GObject *source, GAsyncResult *result, gpointer data)
{
    (void)source;
    GPtrArray *jpegs = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!jpegs)
        return;
    StkSlowMotion *replay = data;
    replay->jpegs = jpegs;
    replay->ready(replay->site);
}

static gboolean cut(gpointer data)
{
    StkSlowMotion *replay = data;
    replay->cut_timer = 0;
    g_autoptr(GArray) stills =
        stk_frame_ring_cut(stk_feed_ring(stk_controller_input(replay->site->controller)->feed),
                           replay->fall.time - SECONDS_BEFORE, replay->fall.time + SECONDS_AFTER);
    if (stills->len < 2)
        return G_SOURCE_REMOVE;

    replay->times = json_array();
    for (guint i = 0; i < stills->len; i++)
        json_array_append_new(replay->times,
                              stk_json_time(g_array_index(stills, StkTimedFrame, i).time));
    replay->encoding = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, replay->encoding, on_encoded, replay);
    g_task_set_task_data(task, g_array_ref(stills), (GDestroyNotify)g_array_unref);
    g_task_run_in_thread(task, encode);
    return G_SOURCE_REMOVE;
}

static void on_changed(void *user)
{
    StkSlowMotion *replay = user;
    const StkReferee *referee = stk_controller_referee(replay->site->controller);
    const StkFall *fall = &stk_game_state(stk_referee_game(referee, STK_CURRENT_GAME))->fall;
    if (replay->game == stk_referee_game_count(referee) && replay->fall.id == fall->id)
        return;

    forget(replay);
    replay->game = stk_referee_game_count(referee);
    replay->fall = *fall;
    if (!fall->id)
        return;
    const double wait =
        fall->time + SECONDS_AFTER - stk_input_time(stk_controller_input(replay->site->controller));
    replay->cut_timer = g_timeout_add((guint)(CLAMP(wait, 0, SECONDS_AFTER) * 1000), cut, replay);
}

static void get_frame(const StkRequest *request)
{
    const GPtrArray *jpegs = ((StkSite *)request->user)->slow_motion->jpegs;
    char *end = NULL;
    const unsigned long index = strtoul(request->path + strlen(PATH_PREFIX), &end, 10);
    if (jpegs && index < jpegs->len && g_str_equal(end, ".jpg") && jpegs->pdata[index])
        stk_reply_bytes(request->message, "image/jpeg", g_bytes_ref(jpegs->pdata[index]));
    else
        stk_reply_error(request->message, SOUP_STATUS_NOT_FOUND, "There is no such frame.");
}

StkSlowMotion *stk_slow_motion_new(StkSite *site, void (*ready)(StkSite *site))
{
    StkSlowMotion *replay = g_new0(StkSlowMotion, 1);
    replay->site = site;
    replay->ready = ready;
    stk_server_add_routes(site->server, &(StkRoute){"GET", PATH_PREFIX "*", get_frame}, 1, site);
    stk_controller_listen(site->controller,
                          &(StkControllerListener){.changed = on_changed, .user = replay});
    return replay;
}

void stk_slow_motion_free(StkSlowMotion *replay)
{
    forget(replay);
    g_free(replay);
}

json_t *stk_slow_motion_json(const StkSlowMotion *replay)
{
    return replay->jpegs ? json_pack("{s:O}", "times", replay->times) : json_null();
}

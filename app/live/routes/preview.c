#include "app/live/routes/preview.h"

#include "pipelines/live/shrink.h"

enum {
    LONGEST_SIDE = 960,
    REST_MS = 80, /* between pictures: about eight a second, which is enough to aim by */
};

struct StkPreview {
    StkSite *site;
    int camera;
    GPtrArray *waiting; /* of SoupServerMessage, which leave it when they finish */
    GCancellable *closed;
    bool busy; /* from asking for a frame until the rest after it */
    guint rest_timer;
};

static void on_finished(SoupServerMessage *message, gpointer data)
{
    StkPreview *preview = data;
    g_signal_handlers_disconnect_by_data(message, preview);
    g_ptr_array_remove(preview->waiting, message);
}

static void request_frame(StkPreview *preview);

static gboolean on_rested(gpointer data)
{
    StkPreview *preview = data;
    preview->rest_timer = 0;
    preview->busy = false;
    request_frame(preview);
    return G_SOURCE_REMOVE;
}

static void answer_all(StkPreview *preview, GBytes *jpeg)
{
    while (preview->waiting->len > 0) {
        g_autoptr(SoupServerMessage) message = g_ptr_array_steal_index(preview->waiting, 0);
        g_signal_handlers_disconnect_by_data(message, preview);
        if (jpeg)
            stk_reply_bytes(message, "image/jpeg", g_bytes_ref(jpeg));
        else
            stk_refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE, "http.no_picture");
        soup_server_message_unpause(message);
    }
    preview->rest_timer = g_timeout_add(REST_MS, on_rested, preview);
}

static void encode(GTask *task, gpointer source, gpointer frame, GCancellable *cancellable)
{
    (void)source;
    (void)cancellable;
    StkShrinker *shrinker = stk_shrinker_new(LONGEST_SIDE);
    g_autoptr(GstSample) small = stk_shrink(shrinker, frame, NULL);
    stk_shrinker_free(shrinker);
    g_task_return_pointer(task, small ? stk_frame_to_jpeg(small) : NULL,
                          (GDestroyNotify)g_bytes_unref);
}

static void on_encoded(GObject *source, GAsyncResult *result, gpointer preview)
{
    (void)source;
    g_autoptr(GError) cancelled = NULL;
    g_autoptr(GBytes) jpeg = g_task_propagate_pointer(G_TASK(result), &cancelled);
    if (!cancelled)
        answer_all(preview, jpeg);
}

static void on_frame(void *user, GstSample *frame)
{
    StkPreview *preview = user;
    if (!frame) {
        answer_all(preview, NULL);
        return;
    }
    g_autoptr(GTask) task = g_task_new(NULL, preview->closed, on_encoded, preview);
    g_task_set_task_data(task, gst_sample_ref(frame), (GDestroyNotify)gst_sample_unref);
    g_task_run_in_thread(task, encode);
}

static void request_frame(StkPreview *preview)
{
    if (preview->busy || preview->waiting->len == 0)
        return;
    preview->busy = true;
    stk_feed_grab(stk_controller_camera(preview->site->controller, preview->camera)->feed, on_frame,
                  preview);
}

static void get_picture(const StkRequest *request)
{
    int camera = 0;
    if (!stk_site_read_camera(request, &camera))
        return;
    StkPreview *preview = &((StkSite *)request->user)->preview[camera];
    g_ptr_array_add(preview->waiting, g_object_ref(request->message));
    g_signal_connect(request->message, "finished", G_CALLBACK(on_finished), preview);
    g_signal_connect(request->message, "disconnected", G_CALLBACK(on_finished), preview);
    soup_server_message_pause(request->message);
    request_frame(preview);
}

StkPreview *stk_preview_new(StkSite *site)
{
    StkPreview *previews = g_new(StkPreview, STK_MOST_CAMERAS);
    for (int camera = 0; camera < STK_MOST_CAMERAS; camera++)
        previews[camera] = (StkPreview){.site = site,
                                        .camera = camera,
                                        .waiting = g_ptr_array_new_with_free_func(g_object_unref),
                                        .closed = g_cancellable_new()};
    stk_server_add_routes(site->server, &(StkRoute){"GET", "/api/picture.jpg", get_picture}, 1,
                          site);
    return previews;
}

void stk_preview_free(StkPreview *previews)
{
    for (StkPreview *preview = previews; preview < previews + STK_MOST_CAMERAS; preview++) {
        g_cancellable_cancel(preview->closed);
        g_object_unref(preview->closed);
        g_clear_handle_id(&preview->rest_timer, g_source_remove);
        while (preview->waiting->len > 0)
            on_finished(preview->waiting->pdata[0], preview);
        g_ptr_array_unref(preview->waiting);
    }
    g_free(previews);
}

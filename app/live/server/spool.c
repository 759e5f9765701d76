#include "app/live/server/spool.h"

#include <stdbool.h>

#include "app/live/server/request.h"

enum {
    WRITE_BYTES = 1024 * 1024
};

struct StkSpool {
    SoupServerMessage *message; /* NULL once the body is complete, or the client has left */
    GOutputStream *file;
    GByteArray *waiting;
    GCancellable *freed;
    bool paused;
    goffset received;
    goffset expected;
    StkSpoolDone done;
    void *user;
};

static void let_go(StkSpool *spool)
{
    g_signal_handlers_disconnect_by_data(spool->message, spool);
    g_clear_object(&spool->message);
}

static void resume(StkSpool *spool)
{
    if (spool->paused)
        soup_server_message_unpause(spool->message);
    spool->paused = false;
}

static void write_in_thread(GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
    const GByteArray *bytes = data;
    GError *error = NULL;
    if (bytes->len == 0 ||
        g_output_stream_write_all(file, bytes->data, bytes->len, NULL, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_written(GObject *file, GAsyncResult *result, gpointer data)
{
    (void)file;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    StkSpool *spool = data;
    if (error || !spool->message)
        spool->done(spool->user, error);
    else
        resume(spool);
}

static void write_waiting(StkSpool *spool)
{
    g_autoptr(GTask) task = g_task_new(spool->file, spool->freed, on_written, spool);
    g_task_set_task_data(task, spool->waiting, (GDestroyNotify)g_byte_array_unref);
    spool->waiting = g_byte_array_new();
    g_task_run_in_thread(task, write_in_thread);
}

static void on_chunk(SoupServerMessage *message, GBytes *chunk, gpointer data)
{
    StkSpool *spool = data;
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(chunk, &size);
    g_byte_array_append(spool->waiting, bytes, (guint)size);
    spool->received += (goffset)size;
    if (spool->waiting->len < WRITE_BYTES)
        return;
    spool->paused = true;
    soup_server_message_pause(message);
    write_waiting(spool);
}

static void on_left(SoupServerMessage *message, gpointer data)
{
    (void)message;
    StkSpool *spool = data;
    let_go(spool);
    g_cancellable_cancel(spool->freed);
    g_autoptr(GError) error = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED, "broken off");
    spool->done(spool->user, error);
}

StkSpool *stk_spool_new(SoupServerMessage *message, const char *path, StkSpoolDone done, void *user,
                        GError **error)
{
    g_autoptr(GFile) place = g_file_new_for_path(path);
    GFileOutputStream *file = g_file_create(place, G_FILE_CREATE_PRIVATE, NULL, error);
    if (!file)
        return NULL;
    StkSpool *spool = g_new(StkSpool, 1);
    *spool = (StkSpool){
        .message = g_object_ref(message),
        .file = G_OUTPUT_STREAM(file),
        .waiting = g_byte_array_new(),
        .freed = g_cancellable_new(),
        .expected = soup_message_headers_get_content_length(
            soup_server_message_get_request_headers(message)),
        .done = done,
        .user = user,
    };
    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
    g_signal_connect(message, "got-chunk", G_CALLBACK(on_chunk), spool);
    g_signal_connect(message, "finished", G_CALLBACK(on_left), spool);
    g_signal_connect(message, "disconnected", G_CALLBACK(on_left), spool);
    return spool;
}

void stk_spool_finish(StkSpool *spool)
{
    let_go(spool);
    write_waiting(spool);
}

void stk_spool_free(StkSpool *spool, const char *why)
{
    if (spool->message) {
        stk_reply_error(spool->message, SOUP_STATUS_CONFLICT, why);
        resume(spool);
        let_go(spool);
    }
    g_cancellable_cancel(spool->freed);
    g_object_unref(spool->freed);
    g_object_unref(spool->file);
    g_byte_array_unref(spool->waiting);
    g_free(spool);
}

double stk_spool_progress(const StkSpool *spool)
{
    return spool->expected > 0 ? (double)spool->received / (double)spool->expected : 0;
}

/* Writes a request's body to a file as it comes. The writing is done on another thread, with the
 * request paused, so that neither memory nor the main loop pays for a slow disk. */
#ifndef STACKO_APP_LIVE_SERVER_SPOOL_H
#define STACKO_APP_LIVE_SERVER_SPOOL_H

#include <libsoup/soup.h>

/* Called once, and may free the spool. `error` is NULL when the whole body is in the file, and
 * G_IO_ERROR_CANCELLED when the client has left. */
typedef void (*StkSpoolDone)(void *user, const GError *error);

typedef struct StkSpool StkSpool;

/* For the `begin` of an upload route. `path` must not exist. */
StkSpool *stk_spool_new(SoupServerMessage *message, const char *path, StkSpoolDone done, void *user,
                        GError **error);

/* For its `handle`: the body is complete. */
void stk_spool_finish(StkSpool *spool);

/* Leaves the file. If the body is still coming, the request is answered with `why`. */
void stk_spool_free(StkSpool *spool, const char *why);

/* The share of the body that has come, from 0 to 1. */
double stk_spool_progress(const StkSpool *spool);

#endif

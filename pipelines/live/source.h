/* Where live frames come from: the SOURCE of a command line, understood. */
#ifndef STACKO_PIPELINES_LIVE_SOURCE_H
#define STACKO_PIPELINES_LIVE_SOURCE_H

#include <glib.h>

#define STK_PHONE "phone"

typedef enum {
    STK_SOURCE_ANY_CAMERA,  /* no SOURCE: libcamera first, then V4L2, then an invited phone */
    STK_SOURCE_LIBCAMERA,   /* "libcamera", or "libcamera:NAME" */
    STK_SOURCE_V4L2,        /* "/dev/video0" */
    STK_SOURCE_RTSP,        /* "rtsp://…" */
    STK_SOURCE_MJPEG,       /* "http://…" */
    STK_SOURCE_DESCRIPTION, /* "videotestsrc ! …" */
    STK_SOURCE_FILE,
    STK_SOURCE_FIRST_FRAME, /* of a file, over and over; no text gives this kind */
    STK_SOURCE_PHONE,       /* "phone": a phone's browser, through the web server */
} StkSourceKind;

typedef struct {
    StkSourceKind kind;
    char *location; /* the name, path, address or description; may hold a password */
    char *label;    /* names the source to people, and never holds one */
} StkSource;

/* Tells the kind from the text, which may be NULL. Opens nothing. GStreamer must be running. */
StkSource *stk_source_new(const char *text);
void stk_source_free(StkSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StkSource, stk_source_free)

/* Whether it is played from a file, whole or its first frame. */
gboolean stk_source_is_file(const StkSource *source);

/* A copy of `text` that ends at the host of any address in it: cameras take their
 * passwords in the path and the query too. */
char *stk_without_secrets(const char *text);

#endif

/* The mark by which a picture or video that Stacko made is told from somebody's original. */
#ifndef STACKO_PIPELINES_SIGNATURE_H
#define STACKO_PIPELINES_SIGNATURE_H

#include <glib.h>
#include <stdbool.h>

#define STK_SIGNATURE "Written by the Stacko referee"

/* Whether the mark stands near the file's start or at its end, where the writers put it. */
bool stk_is_signed(const char *path);

/* The same JPEG file with the mark as its comment. */
GBytes *stk_sign_jpeg(GBytes *file);

/* Appends the mark to an MP4 or MOV file, as a box that players pass over. */
bool stk_sign_mp4(const char *path, GError **error);

#endif

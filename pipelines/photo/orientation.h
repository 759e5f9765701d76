/* EXIF orientation in the formats whose decoders overlook it. */
#ifndef STACKO_PIPELINES_PHOTO_ORIENTATION_H
#define STACKO_PIPELINES_PHOTO_ORIENTATION_H

#include "pipelines/media.h"

/* The tag of a PNG or WebP file, 1 to 8; 0 for a file without one, and for other kinds. */
int stk_photo_orientation(StkMediaKind kind, const guint8 *data, size_t size);

#endif

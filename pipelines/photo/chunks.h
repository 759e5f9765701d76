/* What the decoders overlook in a photo's file: some orientation tags, and a missing end. */
#ifndef STACKO_PIPELINES_PHOTO_CHUNKS_H
#define STACKO_PIPELINES_PHOTO_CHUNKS_H

#include "pipelines/media.h"

/* The tag of a PNG or WebP file, 1 to 8; 0 for a file without one, and for other kinds. */
int stk_photo_orientation(StkMediaKind kind, const guint8 *data, size_t size);

/* Whether a JPEG or PNG file stops short. It would decode with its lower part blank, and a part of
 * a tower would pass for the whole. */
bool stk_photo_is_cut_off(StkMediaKind kind, const guint8 *data, size_t size);

#endif

/* A file compiled into the program by stacko_embed() in cmake/Embed.cmake. */
#ifndef STACKO_REFEREE_EMBEDDED_H
#define STACKO_REFEREE_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name; /* without its folder */
    const char *data; /* followed by a NUL */
    size_t size;
} StkEmbedded;

#endif

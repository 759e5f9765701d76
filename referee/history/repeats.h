/* Games that an archive holds twice: a video analysed again, or a copy of a record. */
#ifndef STACKO_REFEREE_HISTORY_REPEATS_H
#define STACKO_REFEREE_HISTORY_REPEATS_H

#include <jansson.h>

/* A warning about those among `summaries`, or NULL if there are none. Only a person can say which
 * of two is right, so both still count. Free with g_free(). */
char *stk_repeats_warning(const json_t *summaries);

#endif

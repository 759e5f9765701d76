/* A quick way to read the record's `tower` lines, which are nine tenths of its bytes. */
#ifndef STACKO_REFEREE_RECORD_TOWER_LINE_H
#define STACKO_REFEREE_RECORD_TOWER_LINE_H

#include <stddef.h>

#include "rules/event.h"

/* Gives what stk_event_from_json() would, and the line's id; `event` points to `tower`. It takes
 * only a line that is laid out exactly as the writer does it, so false means "parse it as JSON",
 * and not that the line is wrong. */
bool stk_tower_line_read(const char *text, size_t length, int *id, StkEvent *event,
                         StkTower *tower);

#endif

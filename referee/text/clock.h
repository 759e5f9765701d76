/* Times in a recording as people read and type them. */
#ifndef STACKO_REFEREE_TEXT_CLOCK_H
#define STACKO_REFEREE_TEXT_CLOCK_H

#include <stdbool.h>

/* Small enough to pass by value, so that a time can be formatted in an argument list. */
typedef struct {
    char text[24];
} StkClock;

/* "0:09", "1:02:03"; a dash for a negative time. */
StkClock stk_clock(double seconds);

/* Takes "90", "90.5", "90s", "1:30" and "1:02:03.5"; a comma does for the point. */
bool stk_clock_parse(const char *text, double *seconds);

#endif

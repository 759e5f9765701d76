/* What hearing reports of a game. Plain data: copy it freely. */
#ifndef STACKO_HEARING_WORD_H
#define STACKO_HEARING_WORD_H

#include <stdbool.h>

/* The colours have the numbers that StkColour gives them. */
typedef enum {
    STK_WORD_OTHER = -1,
    STK_WORD_RED,
    STK_WORD_BLUE,
    STK_WORD_GREEN,
    STK_WORD_YELLOW,
    STK_WORD_UNO,
    STK_WORD_COUNT,
} StkWord;

typedef struct {
    StkWord word;
    double start; /* seconds, on the clock of the sound that was fed */
    double end;
    float confidence; /* 0 for a word that is barely believed, 1 and more for a plain one */
    float level;      /* dB, of use only for comparing words from one microphone */
    bool sure;        /* plain, and with no other talk running into it */
} StkHeard;

#endif

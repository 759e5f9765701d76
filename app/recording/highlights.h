/* The parts of a video that are worth a second look: fouls, falls and close calls. */
#ifndef STACKO_APP_RECORDING_HIGHLIGHTS_H
#define STACKO_APP_RECORDING_HIGHLIGHTS_H

#include "app/recording/recording.h"

typedef struct {
    StkSpan span;
    int game;
    char *name;    /* for a file: "game1-move04-foul" */
    char *heading; /* "Game 1 · Foul" */
    char *title;   /* "Bat laid blue 2. Foul: needed green, a 1 or a Wild" */
} StkHighlight;

/* StkHighlight items in the order of their starts; they may overlap. Free with g_array_unref(). */
GArray *stk_highlights_new(const StkRecording *recording);

#endif

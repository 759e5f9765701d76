/* Reads faces by the glyphs that a profile was taught. */
#ifndef STACKO_VISION_CLASSIFY_PRINT_H
#define STACKO_VISION_CLASSIFY_PRINT_H

#include "vision/classify/evidence.h"
#include "vision/classify/stencil.h"

/* All zeros: no match was tried. */
typedef struct {
    float faces[STK_FACE_COUNT]; /* logs, as in StkEvidence */
    float fit;                   /* 0 to 1: the share of the ink that the best glyph explains */
    float lead;       /* 0 to 1: the share that it explains of what a middling glyph leaves over */
    bool unconfirmed; /* the best glyph is */
} StkPrintMatch;

/* Working memory, which holds the stencils of the print that it met last. Zero it to begin. */
typedef struct {
    StkPrint print;
    StkStencils stencils;
} StkPrintMatcher;

/* Compares `ink` with each glyph, either way up. */
StkPrintMatch stk_print_match(StkPrintMatcher *matcher, const StkPrint *print, const StkInk *ink);

/* Whether it is plainly of a glyph that was taught. */
bool stk_print_is_known(const StkPrintMatch *match);

/* Counts the matches on one side of a tower. Zero it to begin. */
typedef struct {
    int ends;
    int alike;
    int known;
} StkPrintTally;

void stk_print_tally(StkPrintTally *tally, const StkPrintMatch *match);

/* Whether the tower is of the set that was taught. */
bool stk_print_fits(const StkPrint *print, const StkPrintTally sides[STK_SIDE_COUNT]);

/* Joins `match` to the network's `evidence`. `card` is the probability that the print is the one
 * that the network knows. */
void stk_print_weigh(const StkPrintMatch *match, float card, StkEvidence *evidence);

#endif

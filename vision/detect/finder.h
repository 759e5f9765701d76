/* Marks whatever looks like a block's end, or a tower's top from above, in part of a frame. */
#ifndef STACKO_VISION_DETECT_FINDER_H
#define STACKO_VISION_DETECT_FINDER_H

#include "vision/image/sampler.h"

enum {
    STK_MOST_MARKS = 256,
    STK_MOST_TOPS = 4,
    STK_FINDER_END_SIZE =
        14, /* pixels: it knows ends of 7 to 22, and these best; tops of 24 to 72 */
};

typedef struct {
    StkPatch end;
    StkSide side;
    float score;                /* 0 to 1 */
    float slot_logs[STK_SLOTS]; /* log probability of each slot, from the picture's left */
} StkMark;

typedef struct {
    StkPatch square;
    float score;
} StkTopMark;

typedef struct {
    StkMark ends[STK_MOST_MARKS];
    int count;
    StkTopMark tops[STK_MOST_TOPS]; /* the likeliest; a score of 0 for none */
} StkMarks;

/* Holds working memory, and its choice of network. */
typedef struct StkFinder StkFinder;

StkFinder *stk_finder_new(void);
void stk_finder_free(StkFinder *finder);

/* From high up, ends are too thin for the usual network, and one that was tuned on them takes over.
 */
void stk_finder_expect_steep(StkFinder *finder, bool steep);

/* Looks at `box`, resized by `scale` and with its channels multiplied by `gains`. */
void stk_finder_mark(StkFinder *finder, const StkView *view, StkBox box, float scale, StkRgb gains,
                     StkMarks *marks);

#endif

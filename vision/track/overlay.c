#include "vision/track/overlay.h"

#include <stdlib.h>

#include "vision/image/sampler.h"

static const struct {
    float appeared; /* of full scale; a shadow or a flicker changes a cell by less */
    float still;    /* of full scale; compression alone makes less */
    int length;     /* cells; five block widths, longer than a block */
    int rows;       /* cells; a line of legible text */
    int gap;        /* cells that may happen to look as they did before */
} OVERLAY = {.appeared = 0.15F, .still = 0.02F, .length = 24, .rows = 5, .gap = 4};

enum {
    SIDE = STK_SURROUNDINGS_SIDE
};

static bool has_stayed(const StkOverlayWatch *watch, const StkSurroundings *surroundings, int cell)
{
    return watch->appeared[cell] &&
           stk_rgb_difference(surroundings->now[cell], watch->before[cell]) < OVERLAY.still;
}

typedef struct {
    int left, right; /* inclusive; right is less than left if the row has no such stretch */
} Stretch;

/* The longest stretch of a row that has stayed, over gaps as small as a letter's stroke. */
static Stretch longest_stretch(const StkOverlayWatch *watch, const StkSurroundings *surroundings,
                               int y)
{
    Stretch longest = {0, -1};
    Stretch run = {0, -SIDE};
    for (int x = 0; x < SIDE; x++) {
        if (!has_stayed(watch, surroundings, y * SIDE + x))
            continue;
        run = (Stretch){x - run.right > OVERLAY.gap ? x : run.left, x};
        if (run.right - run.left > longest.right - longest.left)
            longest = run;
    }
    return longest;
}

static bool is_level_with(Stretch a, Stretch b)
{
    return abs(a.left - b.left) <= 1 && abs(a.right - b.right) <= 1;
}

/* A sleeve also leaves cells that stay, but not in an upright box. */
static void absorb_boxes(const StkOverlayWatch *watch, StkSurroundings *surroundings)
{
    Stretch runs[SIDE];
    for (int y = 0; y < SIDE; y++)
        runs[y] = longest_stretch(watch, surroundings, y);
    for (int top = 0; top < SIDE; top++) {
        Stretch box = runs[top];
        if (box.right - box.left < OVERLAY.length)
            continue;
        int level = 0;
        int bottom = top;
        for (int y = top; y < SIDE && y - bottom <= OVERLAY.gap; y++) {
            if (is_level_with(runs[y], box)) {
                level++;
                bottom = y;
            }
        }
        if (level < OVERLAY.rows)
            continue;
        for (int y = top > 0 ? top - 1 : 0; y <= bottom + 1 && y < SIDE; y++)
            for (int x = box.left; x <= box.right; x++)
                surroundings->background[y * SIDE + x] = surroundings->now[y * SIDE + x];
        top = bottom;
    }
}

void stk_absorb_overlay(StkOverlayWatch *watch, StkSurroundings *surroundings)
{
    absorb_boxes(watch, surroundings);
    for (int i = 0; i < STK_SURROUNDINGS_CELLS; i++) {
        watch->appeared[i] =
            surroundings->in_frame[i] &&
            stk_rgb_difference(surroundings->now[i], watch->before[i]) > OVERLAY.appeared;
        watch->before[i] = surroundings->now[i];
    }
}

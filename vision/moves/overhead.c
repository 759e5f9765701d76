#include "vision/moves/overhead.h"

#include <string.h>

enum {
    STRIPES = 2 * STK_SLOTS
};

static const double REST = 0.15;        /* seconds for which the top must look the same */
static const double REST_IN_HAND = 2.5; /* a hand that lingers holds nobody up for longer */
static const float SURE_MARGIN = 0.4F;

typedef struct {
    bool rows;
    int index;
} Stripe;

static bool in_stripe(Stripe stripe, int row, int column)
{
    return (stripe.rows ? row : column) == stripe.index;
}

void stk_overhead_begin(StkOverhead *overhead, const StkGrid *grid, StkPatch top, double time)
{
    *overhead = (StkOverhead){
        .top = top, .known = *grid, .before_last_move = *grid, .seen = *grid, .explained = true};
    for (int i = 0; i < STK_SLOTS * STK_SLOTS; i++)
        overhead->cell_since[i / STK_SLOTS][i % STK_SLOTS] = time;
    for (int i = 0; i < STK_SLOTS; i++)
        overhead->rows |= stk_grid_stripe(grid, true, i) != STK_COLOUR_UNKNOWN;
}

void stk_overhead_follow(StkOverhead *overhead, StkPatch top)
{
    StkPoint old = overhead->top.across;
    for (int turn = 0; turn < 3 && stk_dot(top.across, old) < fabsf(stk_dot(top.down, old)); turn++)
        top = (StkPatch){top.centre, top.down, stk_scale(top.across, -1)};
    overhead->top = top;
}

/* Whether laying `stripes`, in order, on `known` can give `seen`. */
static bool explains(const StkGrid *known, const StkGrid *seen, const Stripe *stripes, int count)
{
    StkColour colours[STK_SLOTS] = {STK_COLOUR_UNKNOWN, STK_COLOUR_UNKNOWN, STK_COLOUR_UNKNOWN};
    for (int cell = 0; cell < STK_SLOTS * STK_SLOTS; cell++) {
        int row = cell / STK_SLOTS;
        int column = cell % STK_SLOTS;
        StkColour colour = seen->colours[row][column];
        int uppermost = count - 1;
        while (uppermost >= 0 && !in_stripe(stripes[uppermost], row, column))
            uppermost--;
        if (uppermost >= 0 && colours[uppermost] == STK_COLOUR_UNKNOWN)
            colours[uppermost] = colour;
        if (colour == STK_COLOUR_UNKNOWN ||
            colour != (uppermost < 0 ? known->colours[row][column] : colours[uppermost]))
            return false;
    }
    return true;
}

/* The stripes that can come next are tried first. */
static Stripe nth_stripe(const StkOverhead *overhead, int n)
{
    bool full = overhead->laid[0] && overhead->laid[1] && overhead->laid[2];
    return (Stripe){(overhead->rows != full) == (n < STK_SLOTS), n % STK_SLOTS};
}

/* Returns how many stripes, up to two, lead from the known top to the one seen; -1 if none do. */
static int find_stripes(const StkOverhead *overhead, Stripe stripes[2])
{
    for (int count = 0, choices = 1; count <= 2; count++, choices *= STRIPES) {
        for (int choice = 0; choice < choices; choice++) {
            stripes[0] = nth_stripe(overhead, choice % STRIPES);
            stripes[1] = nth_stripe(overhead, choice / STRIPES);
            if (explains(&overhead->known, &overhead->seen, stripes, count))
                return count;
        }
    }
    return -1;
}

static StkLoggedMove move_of(StkColour colour, float margin, double time)
{
    StkGuess guess = {.block = {colour, colour == STK_PURPLE ? STK_WILD : STK_FACE_UNKNOWN},
                      .runner_up = {STK_COLOUR_UNKNOWN, STK_FACE_UNKNOWN},
                      .confidence = (1 + margin) / 2,
                      .colour_sure = margin >= SURE_MARGIN};
    return (StkLoggedMove){.seen.guess = guess, .time = time};
}

/* `above` is the stripe laid after this one, if any; it may hide a cell. */
static void report_stripe(StkOverhead *overhead, StkMoveLog *log, Stripe stripe,
                          const Stripe *above, StkQuad where, bool unseen)
{
    const StkLoggedMove *last = stk_move_log_last(log);
    StkColour colour = STK_COLOUR_UNKNOWN;
    float margin = 1;
    double time = INFINITY;
    for (int cell = 0; cell < STK_SLOTS * STK_SLOTS; cell++) {
        int row = cell / STK_SLOTS;
        int column = cell % STK_SLOTS;
        if (!in_stripe(stripe, row, column) || (above && in_stripe(*above, row, column)))
            continue;
        colour = overhead->seen.colours[row][column];
        margin = stk_min(margin, overhead->seen.margins[row][column]);
        if (colour != overhead->known.colours[row][column])
            time = fmin(time, overhead->cell_since[row][column]);
    }
    if (isinf(time))
        return;
    time = last ? fmax(time, last->time) : time;
    if (stripe.rows != overhead->rows)
        memset(overhead->laid, 0, sizeof overhead->laid);
    overhead->rows = stripe.rows;
    overhead->laid[stripe.index] = true;
    StkLoggedMove move = move_of(colour, unseen ? 0 : margin, time);
    move.seen.end = where;
    move.seen.unseen = unseen;
    stk_move_log_add(log, move);
}

void stk_overhead_update(StkOverhead *overhead, const StkGrid *grid, StkMoveLog *log, StkQuad where,
                         double time, bool clear)
{
    double changed = -INFINITY;
    for (int row = 0; row < STK_SLOTS; row++) {
        for (int column = 0; column < STK_SLOTS; column++) {
            if (grid->colours[row][column] != overhead->seen.colours[row][column])
                overhead->cell_since[row][column] = time;
            changed = fmax(changed, overhead->cell_since[row][column]);
        }
    }
    overhead->seen = *grid;
    Stripe stripes[2];
    int count = find_stripes(overhead, stripes);
    bool taken_back =
        count != 0 && log->count > 0 && explains(&overhead->before_last_move, grid, stripes, 0);
    overhead->explained = count >= 0 || taken_back;
    if (count == 0 || !overhead->explained || time - changed < (clear ? REST : REST_IN_HAND))
        return;
    if (taken_back) {
        stk_move_log_take_back(log, changed);

    } else {
        for (int i = 0; i < count; i++)
            report_stripe(overhead, log, stripes[i], i + 1 < count ? &stripes[i + 1] : NULL, where,
                          count > 1);
        overhead->before_last_move = overhead->known;
    }
    overhead->known = *grid;
}

void stk_overhead_presume_laid(const StkOverhead *overhead, StkMoveLog *log, StkColour colour,
                               StkQuad where, double time)
{
    for (int n = 0; n < STRIPES; n++) {
        if (stk_grid_stripe(&overhead->known, n < STK_SLOTS, n % STK_SLOTS) != colour)
            continue;
        StkLoggedMove move = move_of(colour, 0, time);
        move.seen.end = where;
        stk_move_log_add(log, move);
        return;
    }
}

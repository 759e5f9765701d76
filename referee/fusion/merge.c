#include "referee/fusion/merge.h"

#include <math.h>

/* Seconds by which an arm across the lens may delay a move that still counts as seen. */
static const double LONGEST_DELAY = 3.5;

/* Evidence, roughly as the logarithm of a likelihood ratio. */
static const float AT_SAME_MOMENT = 8; /* outweighs a misread colour: two moves take longer */
static const float AT_OTHER_TIME = -4;
static const float SAME_COLOUR = 2;
static const float OTHER_COLOUR = -3;
static const float SAME_FACE = 1;
static const float OTHER_FACE = -1;
static const float SAME_LAYER = 1;
static const float OTHER_LAYER = -2;
static const float SAME_SLOT = 4;
static const float OTHER_SLOT = -2;

static bool knows_colour(const StkGuess *guess)
{
    return guess->colour_sure || guess->sure;
}

static float rank_of(const StkGuess *guess)
{
    int rank = guess->sure + knows_colour(guess);
    rank = 2 * rank + (guess->block.face != STK_FACE_UNKNOWN);
    rank = 2 * rank + (guess->block.colour != STK_COLOUR_UNKNOWN);
    return (float)rank + guess->confidence / 2;
}

StkGuess stk_merge_guesses(const StkGuess *first, const StkGuess *second)
{
    bool second_is_better = rank_of(second) > rank_of(first);
    StkGuess best = second_is_better ? *second : *first;
    const StkGuess *other = second_is_better ? first : second;
    bool other_colour = knows_colour(other) && other->block.colour != best.block.colour;
    bool other_face = other->sure && other->block.face != best.block.face;
    if (other_colour || other_face) {
        best.sure = false;
        best.colour_sure = !other_colour;
        best.runner_up = other->block;
        best.confidence /= 2;
    }
    return best;
}

void stk_merge_towers(StkTower *tower, const StkTower *other)
{
    for (int layer = 0; layer < tower->layers && layer < other->layers; layer++) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            StkSlot *here = &tower->slots[layer][slot];
            if (here->filled && other->slots[layer][slot].filled)
                here->guess = stk_merge_guesses(&here->guess, &other->slots[layer][slot].guess);
        }
    }
}

static bool contradict(StkPlace a, StkPlace b)
{
    return (a.layer && b.layer && a.layer != b.layer) || (a.slot && b.slot && a.slot != b.slot);
}

static StkPlace fuller(StkPlace preferred, StkPlace other)
{
    return !preferred.slot && other.layer && !contradict(preferred, other) ? other : preferred;
}

/* A camera that was blocked, or that lost sight of the top, can only be late. */
static double time_of(const StkObservation *first, const StkObservation *second)
{
    if (first->move.unseen != second->move.unseen)
        return first->move.unseen ? second->time : first->time;
    return first->time - second->time > STK_SAME_MOMENT ? second->time : first->time;
}

static int rank_of_places(const StkSeenMove *move)
{
    return 4 * move->sure + 2 * (move->from.layer > 0) + !move->unseen;
}

StkObservation stk_merge_moves(const StkObservation *first, const StkObservation *second)
{
    bool second_is_better = rank_of_places(&second->move) > rank_of_places(&first->move);
    const StkSeenMove *best = second_is_better ? &second->move : &first->move;
    const StkSeenMove *other = second_is_better ? &first->move : &second->move;
    bool disputed =
        other->sure && (contradict(best->from, other->from) || contradict(best->to, other->to));

    StkObservation merged = *first;
    StkSeenMove *move = &merged.move;
    merged.time = time_of(first, second);
    merged.along = second_is_better ? second->along : first->along;
    move->guess = stk_merge_guesses(&first->move.guess, &second->move.guess);
    move->from = fuller(best->from, other->from);
    move->to = fuller(best->to, other->to);
    move->sure = best->sure && move->guess.sure && !disputed;
    move->unseen &= second->move.unseen;
    if (second->move.two_hands && !move->two_hands) {
        move->two_hands = true;
        move->two_hands_time = second->move.two_hands_time;
    }
    return merged;
}

/* A touch that one camera saw is a touch. */
StkObservation stk_merge_falls(const StkObservation *first, const StkObservation *second)
{
    if (first->inferred != second->inferred)
        return first->inferred ? *second : *first;
    StkObservation merged = *first;
    if (first->time - second->time > STK_SAME_MOMENT)
        merged.time = second->time;
    if (second->cause < first->cause)
        merged.cause = second->cause;
    return merged;
}

static float evidence_of_time(const StkObservation *a, const StkObservation *b)
{
    double apart = fabs(a->time - b->time);
    const StkObservation *later = a->time > b->time ? a : b;
    if (apart <= STK_SAME_MOMENT)
        return a->move.unseen || b->move.unseen ? 0 : AT_SAME_MOMENT - (float)apart;
    return later->move.unseen || apart <= LONGEST_DELAY ? 0 : AT_OTHER_TIME;
}

static float evidence_of_block(const StkGuess *a, const StkGuess *b)
{
    if (a->block.colour != b->block.colour)
        return knows_colour(a) && knows_colour(b) ? OTHER_COLOUR : SAME_COLOUR / 2;
    if (!a->sure || !b->sure)
        return SAME_COLOUR;
    return SAME_COLOUR + (a->block.face == b->block.face ? SAME_FACE : OTHER_FACE);
}

static float evidence_of_place(StkPlace a, StkPlace b)
{
    if (!a.layer || !b.layer)
        return 0;
    if (a.layer != b.layer)
        return OTHER_LAYER;
    if (!a.slot || !b.slot)
        return SAME_LAYER;
    return a.slot == b.slot ? SAME_SLOT : OTHER_SLOT;
}

float stk_same_move_evidence(const StkObservation *a, const StkObservation *b, bool clocks_agree)
{
    /* An unsure source is a guess among many slots, so its being another one tells nothing. */
    float source = evidence_of_place(a->move.from, b->move.from);
    return (clocks_agree ? evidence_of_time(a, b) : 0) +
           evidence_of_block(&a->move.guess, &b->move.guess) +
           evidence_of_place(a->move.to, b->move.to) +
           (a->move.sure && b->move.sure ? source : fmaxf(source, 0));
}

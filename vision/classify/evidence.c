#include "vision/classify/evidence.h"

#include "vision/image/statistics.h"
#include "vision/image/vector.h"
#include "vision/nn/network.h"

/* Seven faces in each of four colours, and the purple Wild. */
enum {
    KINDS = STK_PURPLE * STK_WILD + 1
};

static const float SURE_PROBABILITY = 0.985F;
static const float SURE_CLARITY = 0.6F; /* half a 3 can pass for a 2 with any probability */
static const float USEFUL_FACE = 0.25F; /* below this, a face is hardly better than no guess */
static const float FLOOR = -9;          /* no one look may rule anything out for good */
static const float POOL_MEMORY = 12;    /* looks; older ones fade, so that better light can tell */

static StkBlock kind_block(int kind)
{
    if (kind == KINDS - 1)
        return (StkBlock){STK_PURPLE, STK_WILD};
    return (StkBlock){(StkColour)(kind / STK_WILD), (StkFace)(kind % STK_WILD)};
}

static void kind_probabilities(const StkEvidence *evidence, float probabilities[KINDS])
{
    float scores[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        StkBlock block = kind_block(kind);
        scores[kind] = evidence->colours[block.colour] + evidence->faces[block.face];
    }
    stk_log_softmax(scores, KINDS, probabilities);
    for (int kind = 0; kind < KINDS; kind++)
        probabilities[kind] = expf(probabilities[kind]);
}

static void blend(float *mean, const float *values, int count, float share)
{
    for (int i = 0; i < count; i++)
        mean[i] += (stk_max(values[i], FLOOR) - mean[i]) * share;
}

void stk_evidence_pool_add(StkEvidencePool *pool, const StkEvidence *evidence)
{
    float weight = 0.05F + stk_square(evidence->clarity);
    pool->weight = stk_min(pool->weight + weight, POOL_MEMORY);
    float share = weight / pool->weight;
    blend(pool->mean.colours, evidence->colours, STK_COLOUR_COUNT, share);
    blend(pool->mean.faces, evidence->faces, STK_FACE_COUNT, share);
    pool->mean.clarity += (evidence->clarity - pool->mean.clarity) * share;
}

StkEvidence stk_evidence_join(const StkEvidence *a, const StkEvidence *b)
{
    StkEvidence sum = {.clarity = stk_max(a->clarity, b->clarity)};
    for (int i = 0; i < STK_COLOUR_COUNT; i++)
        sum.colours[i] = a->colours[i] + b->colours[i];
    for (int i = 0; i < STK_FACE_COUNT; i++)
        sum.faces[i] = a->faces[i] + b->faces[i];
    return sum;
}

StkGuess stk_evidence_guess(const StkEvidence *evidence)
{
    float probabilities[KINDS];
    kind_probabilities(evidence, probabilities);
    float colours[STK_COLOUR_COUNT] = {0};
    for (int kind = 0; kind < KINDS; kind++)
        colours[kind_block(kind).colour] += probabilities[kind];
    StkColour colour = (StkColour)stk_index_of_highest(colours, STK_COLOUR_COUNT);

    int best = colour == STK_PURPLE ? KINDS - 1 : (int)colour * STK_WILD;
    for (int kind = best; kind < KINDS && kind_block(kind).colour == colour; kind++)
        best = probabilities[kind] > probabilities[best] ? kind : best;
    StkGuess guess = {.block = kind_block(best),
                      .runner_up = {STK_COLOUR_UNKNOWN, STK_FACE_UNKNOWN},
                      .confidence = probabilities[best],
                      .colour_sure = colours[colour] >= SURE_PROBABILITY};
    guess.sure = guess.confidence >= SURE_PROBABILITY && evidence->clarity >= SURE_CLARITY;
    if (guess.confidence < USEFUL_FACE * colours[colour])
        guess.block.face = STK_FACE_UNKNOWN;
    if (colours[colour] < 0.3F)
        guess.block = guess.runner_up;
    else if (!guess.sure && guess.block.face != STK_FACE_UNKNOWN) {
        probabilities[best] = -1;
        guess.runner_up = kind_block(stk_index_of_highest(probabilities, KINDS));
    }
    return guess;
}

StkEvidence stk_evidence_from_guess(StkGuess guess)
{
    const float unsure = -3;
    StkEvidence evidence = {.clarity = guess.sure ? 1 : 0};
    for (int i = 0; i < STK_COLOUR_COUNT && guess.block.colour != STK_COLOUR_UNKNOWN; i++)
        if (i != (int)guess.block.colour)
            evidence.colours[i] = guess.colour_sure || guess.sure ? FLOOR : unsure;
    for (int i = 0; i < STK_FACE_COUNT && guess.block.face != STK_FACE_UNKNOWN; i++)
        if (i != (int)guess.block.face)
            evidence.faces[i] = guess.sure ? FLOOR : unsure;
    return evidence;
}

float stk_evidence_likeness(const StkEvidence *a, const StkEvidence *b)
{
    float first[KINDS];
    float second[KINDS];
    kind_probabilities(a, first);
    kind_probabilities(b, second);
    /* A face is misread far more often than a colour, and on an unknown print often indeed. */
    float misread = 0.003F + 0.2F * (1 - stk_min(a->clarity, b->clarity));
    float colours[2][STK_COLOUR_COUNT] = {0};
    float same = 1e-5F;
    for (int kind = 0; kind < KINDS; kind++) {
        same += first[kind] * second[kind] * KINDS;
        colours[0][kind_block(kind).colour] += first[kind];
        colours[1][kind_block(kind).colour] += second[kind];
    }
    for (int i = 0; i < STK_COLOUR_COUNT; i++)
        same += misread * colours[0][i] * colours[1][i] * STK_COLOUR_COUNT;
    return logf(same);
}

#include "vision/classify/print.h"

#include <string.h>

#include "vision/image/statistics.h"

enum {
    WAYS_UP = 2,
    LEAST_ENDS = 10, /* on a side, for it to speak for the tower */
};

static const float SHARPNESS = 10;         /* log odds for each factor of e between two residuals */
static const float MOST_ODDS = 12;         /* log odds; enough to overrule the network */
static const float LEAST_RESIDUAL = 0.02F; /* what a perfect match leaves: the teacher's noise */

/* Of ends that were taught, 19 in 20 lead by over 0.6, and as many strange glyphs by less. The same
 * digits in another type lead by about 0.55, but then a fifth of the ends stay below 0.45. */
static const float STRANGE_LEAD = 0.6F;
static const float SAME_SET_LEAD = 0.52F;
static const float SAME_SET_SHARE = 0.8F; /* of the ends whose faces were taught */
static const float SECONDED_LEAD = 0.4F;
static const float SECONDING_PROBABILITY = 0.9F;
static const float LEAST_FIT = 0.72F;

static const float NETWORK_FLOOR = -6;    /* log odds */
static const float STRANGE_TRUST = 0.35F; /* in the network, on a print that it does not know */

/* Where one glyph, one way up, lies best. */
typedef struct {
    float likeness;
    int right;
    int down;
} Placing;

static void cut_levelled(const StkStencils *stencils, const StkInk *ink, int right, int down,
                         StkPlate *plate)
{
    stk_ink_cut(ink, right, down, plate);
    stk_stencils_level(stencils, plate);
}

static void place_glyphs(const StkPrintMatcher *matcher, const StkInk *ink,
                         Placing best[WAYS_UP][STK_FACE_COUNT])
{
    for (int down = -STK_INK_MARGIN_Y; down <= STK_INK_MARGIN_Y; down++) {
        for (int right = -STK_INK_MARGIN_X; right <= STK_INK_MARGIN_X; right++) {
            StkPlate plate;
            cut_levelled(&matcher->stencils, ink, right, down, &plate);
            for (int way = 0; way < WAYS_UP; way++) {
                if (way > 0)
                    stk_plate_turn_over(&plate);
                for (int face = 0; face < STK_FACE_COUNT; face++) {
                    if (!matcher->print.taught[face])
                        continue;
                    float likeness = stk_plate_dot(&plate, matcher->stencils.faces[face].modes);
                    if (likeness > best[way][face].likeness)
                        best[way][face] = (Placing){likeness, right, down};
                }
            }
        }
    }
}

static void find_residuals(const StkPrintMatcher *matcher, const StkInk *ink,
                           float residuals[STK_FACE_COUNT])
{
    Placing best[WAYS_UP][STK_FACE_COUNT] = {0};
    place_glyphs(matcher, ink, best);
    for (int face = 0; face < STK_FACE_COUNT; face++) {
        residuals[face] = 1;
        for (int way = 0; way < WAYS_UP && matcher->print.taught[face]; way++) {
            StkPlate plate;
            cut_levelled(&matcher->stencils, ink, best[way][face].right, best[way][face].down,
                         &plate);
            if (way > 0)
                stk_plate_turn_over(&plate);
            residuals[face] = stk_min(residuals[face],
                                      stk_stencil_residual(&matcher->stencils.faces[face], &plate));
        }
        residuals[face] += LEAST_RESIDUAL;
    }
}

StkPrintMatch stk_print_match(StkPrintMatcher *matcher, const StkPrint *print, const StkInk *ink)
{
    if (memcmp(&matcher->print, print, sizeof *print) != 0) {
        matcher->print = *print;
        stk_stencils_cut(print, &matcher->stencils);
    }
    float residuals[STK_FACE_COUNT];
    find_residuals(matcher, ink, residuals);
    float taught[STK_FACE_COUNT];
    int count = 0;
    for (int face = 0; face < STK_FACE_COUNT; face++)
        if (print->taught[face])
            taught[count++] = residuals[face];
    if (count == 0)
        return (StkPrintMatch){0};

    float best = stk_quantile(taught, count, 0);
    float middling = stk_median(taught, count);
    StkPrintMatch match = {.fit = 1 + LEAST_RESIDUAL - best, .lead = 1 - best / middling};
    for (int face = 0; face < STK_FACE_COUNT; face++) {
        float residual = print->taught[face] ? residuals[face] : middling * (1 - STRANGE_LEAD);
        match.faces[face] = stk_clamp(SHARPNESS * logf(best / residual), -MOST_ODDS, 0);
    }
    return match;
}

bool stk_print_is_known(const StkPrintMatch *match)
{
    return match->fit >= LEAST_FIT && match->lead >= STRANGE_LEAD;
}

/* The share of a set's blocks whose faces were taught: it has two of each number to one symbol. */
static float coverage(const StkPrint *print)
{
    float taught = 0;
    float all = 0;
    for (int face = 0; face < STK_FACE_COUNT; face++) {
        float blocks = face <= STK_FOUR ? 2 : 1;
        taught += print->taught[face] ? blocks : 0;
        all += blocks;
    }
    return taught / all;
}

void stk_print_tally(StkPrintTally *tally, const StkPrintMatch *match)
{
    tally->ends++;
    tally->alike += match->lead >= SAME_SET_LEAD;
    tally->known += stk_print_is_known(match);
}

/* One side may be past reading, for glare or its slant; then the other has to be convincing. */
bool stk_print_fits(const StkPrint *print, const StkPrintTally sides[STK_SIDE_COUNT])
{
    float share = SAME_SET_SHARE * coverage(print);
    float surplus = 0;
    for (const StkPrintTally *side = sides; side < sides + STK_SIDE_COUNT; side++) {
        if (side->ends >= LEAST_ENDS && (float)side->known > share * (float)side->ends)
            return true;
        surplus += (float)side->alike - share * (float)side->ends;
    }
    return surplus > 0;
}

/* A faint glyph, such as a thin one on yellow, needs less of a lead if the network reads it alike.
 */
static bool is_seconded(const StkPrintMatch *match, const StkEvidence *network)
{
    int face = stk_index_of_highest(match->faces, STK_FACE_COUNT);
    return match->lead >= SECONDED_LEAD && expf(network->faces[face]) >= SECONDING_PROBABILITY;
}

void stk_print_weigh(const StkPrintMatch *match, float card, StkEvidence *evidence)
{
    bool known = stk_print_is_known(match) || is_seconded(match, evidence);
    float trust = STRANGE_TRUST + (1 - STRANGE_TRUST) * card;
    for (int face = 0; face < STK_FACE_COUNT; face++)
        evidence->faces[face] = stk_max(evidence->faces[face], NETWORK_FLOOR) * trust +
                                match->faces[face] * (known ? 1 : 0.5F);
    evidence->clarity *= known ? 1 : card;
}

#include "referee/seats/seat.h"

#include <math.h>

enum {
    BEARING,
    REDNESS,
    BLUENESS,
    SLEEVE_LEVEL,
    SKIN_LEVEL,
};

/* Standard deviations: of one player's arm from move to move, and among all people. Tints are
 * shares of the colour's sum, and levels its logarithm. The bearing brings its own. */
static const struct {
    float own;
    float everyone;
} SPREADS[STK_TRAITS] = {
    [REDNESS] = {0.045F, 0.15F},
    [BLUENESS] = {0.04F, 0.13F},
    [SLEEVE_LEVEL] = {0.25F, 0.6F},
    [SKIN_LEVEL] = {0.14F, 0.3F},
};

static const struct {
    float misread;    /* share of the looks at a trait that say nothing of it */
    float disorder;   /* share of the players who do not sit where the order of play has them */
    float unevenness; /* share of the mean step between two seats by which a step may differ */
    float dark;       /* of full scale; added to a colour, so that black has no tint */
} SEAT = {.misread = 0.03F, .disorder = 0.08F, .unevenness = 0.45F, .dark = 0.06F};

static const float FULL_TURN = 360;
static const float ROOT_OF_TWO_PI = 2.5066283F;

typedef struct {
    float values[STK_TRAITS];
    float spreads[STK_TRAITS]; /* 0 for one that was not seen */
} Traits;

static Traits traits_of(const StkArm *arm)
{
    float sleeve = arm->sleeve.r + arm->sleeve.g + arm->sleeve.b;
    float skin = arm->skin.r + arm->skin.g + arm->skin.b;
    float total = sleeve + 3 * SEAT.dark;
    Traits traits = {{arm->bearing, (arm->sleeve.r + SEAT.dark) / total,
                      (arm->sleeve.b + SEAT.dark) / total, logf(total), logf(skin + 3 * SEAT.dark)},
                     {fmaxf(arm->spread, 1)}};
    for (int trait = REDNESS; trait < STK_TRAITS; trait++)
        traits.spreads[trait] = (trait == SKIN_LEVEL ? skin : sleeve) > 0 ? SPREADS[trait].own : 0;
    return traits;
}

static float offset(int trait, float value, float mean)
{
    return trait == BEARING ? remainderf(value - mean, FULL_TURN) : value - mean;
}

bool stk_seat_is_known(const StkSeat *seat)
{
    return seat->precisions[BEARING] > 0;
}

void stk_seat_learn(StkSeat *seat, const StkArm *arm)
{
    Traits traits = traits_of(arm);
    for (int trait = 0; trait < STK_TRAITS; trait++) {
        if (traits.spreads[trait] == 0)
            continue;
        float precision = 1 / (traits.spreads[trait] * traits.spreads[trait]);
        seat->precisions[trait] += precision;
        seat->means[trait] += offset(trait, traits.values[trait], seat->means[trait]) * precision /
                              seat->precisions[trait];
    }
}

/* The log odds of a trait that is `off` its expected value, against its being anybody's. */
static float trait_odds(int trait, float off, float variance, float outliers)
{
    float range = trait == BEARING ? FULL_TURN / ROOT_OF_TWO_PI : SPREADS[trait].everyone;
    return logf(outliers +
                (1 - outliers) * range / sqrtf(variance) * expf(-off * off / (2 * variance)));
}

/* Play passes to the left, which is clockwise: a new seat lies between the known ones around it. */
static float place_odds(const StkSeat *seats, int players, int player, const StkArm *arm)
{
    int back = 1;
    int ahead = 1;
    while (back < players && !stk_seat_is_known(&seats[(player + players - back) % players]))
        back++;
    if (back == players)
        return 0;
    while (!stk_seat_is_known(&seats[(player + ahead) % players]))
        ahead++;
    float from = seats[(player + players - back) % players].means[BEARING];
    float arc =
        FULL_TURN -
        fmodf(from - seats[(player + ahead) % players].means[BEARING] + 2 * FULL_TURN, FULL_TURN);
    float step = arc / (float)(back + ahead);
    float variance =
        2 * powf(SEAT.unevenness * step, 2) * (float)(back * ahead) / (float)(back + ahead) +
        2 * arm->spread * arm->spread + 1;
    return trait_odds(BEARING, offset(BEARING, arm->bearing, from + step * (float)back), variance,
                      SEAT.disorder);
}

float stk_seat_likeness(const StkSeat *seats, int players, int player, const StkArm *arm)
{
    const StkSeat *seat = &seats[player];
    if (!stk_seat_is_known(seat))
        return place_odds(seats, players, player, arm);
    Traits traits = traits_of(arm);
    float odds = 0;
    for (int trait = 0; trait < STK_TRAITS; trait++) {
        if (traits.spreads[trait] == 0 || seat->precisions[trait] == 0)
            continue;
        float variance =
            traits.spreads[trait] * traits.spreads[trait] + 1 / seat->precisions[trait];
        odds += trait_odds(trait, offset(trait, traits.values[trait], seat->means[trait]), variance,
                           SEAT.misread);
    }
    return odds;
}

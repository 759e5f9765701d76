#include "referee/seats/movers.h"

#include <math.h>

#include "rules/setup.h"

static float degrees_apart(const StkArm *a, const StkArm *b)
{
    return fabsf(remainderf(a->bearing - b->bearing, 360));
}

/* Each seat is where the first arm of its player came from. */
void stk_infer_movers(int players, const StkReach *reaches, int count, int *movers)
{
    const StkArm *seats[STK_MAX_PLAYERS + 1] = {0};
    for (int i = 0; i < count; i++) {
        const StkArm *arm = &reaches[i].arm;
        movers[i] = 0;
        for (int player = 1; player <= players && arm->seen; player++)
            if (seats[player] && degrees_apart(seats[player], arm) < 2 * arm->spread)
                movers[i] = player;
        if (arm->seen && !movers[i] && reaches[i].due && !seats[reaches[i].due]) {
            movers[i] = reaches[i].due;
            seats[movers[i]] = arm;
        }
    }
}

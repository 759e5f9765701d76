#include "referee/fusion/bearings.h"

#include <math.h>

enum {
    LEAST_PAIRS = 2, /* arms that both cameras saw, before one's bearings serve for the other's */
};

static const float RADIANS = (float)G_PI / 180;
static const float LEAST_SPREAD = 1; /* degrees; keeps a weight finite */

static const StkArm *arm_by(const StkAccount *account, int camera)
{
    return account->has[camera] && account->by[camera].arm.seen ? &account->by[camera].arm : NULL;
}

static int best_camera(const StkAccounts *accounts)
{
    float weights[2] = {0};
    for (guint i = 0; i < accounts->list->len; i++) {
        for (int camera = 0; camera < 2; camera++) {
            const StkArm *arm = arm_by(stk_account_at(accounts, i), camera);
            weights[camera] += arm ? 1 / fmaxf(arm->spread, LEAST_SPREAD) : 0;
        }
    }
    return weights[1] > weights[0];
}

/* Turns the other camera's arm by the mean angle between the two, and widens it by their scatter.
 */
static StkArm convert(const StkAccounts *accounts, const StkAccount *except, StkArm arm)
{
    float x = 0;
    float y = 0;
    int pairs = 0;
    for (guint i = 0; i < accounts->list->len; i++) {
        const StkAccount *account = stk_account_at(accounts, i);
        const StkArm *own = arm_by(account, accounts->arms_of);
        const StkArm *other = arm_by(account, !accounts->arms_of);
        if (!own || !other || account == except)
            continue;
        x += cosf((own->bearing - other->bearing) * RADIANS);
        y += sinf((own->bearing - other->bearing) * RADIANS);
        pairs++;
    }
    if (pairs < LEAST_PAIRS)
        return (StkArm){0};
    float length = CLAMP(hypotf(x, y) / (float)pairs, 0.01F, 1);
    arm.bearing = remainderf(arm.bearing + atan2f(y, x) / RADIANS, 360);
    arm.spread = hypotf(arm.spread, sqrtf(-2 * logf(length)) / RADIANS);
    return arm;
}

StkArm stk_account_arm(StkAccounts *accounts, const StkAccount *account)
{
    if (!arm_by(account, 0) && !arm_by(account, 1))
        return (StkArm){0};
    if (accounts->arms_of < 0)
        accounts->arms_of = best_camera(accounts);
    const StkArm *own = arm_by(account, accounts->arms_of);
    const StkArm *other = arm_by(account, !accounts->arms_of);
    StkArm converted = other ? convert(accounts, account, *other) : (StkArm){0};
    if (!own)
        return converted;
    float apart = fabsf(remainderf(own->bearing - converted.bearing, 360));
    return converted.seen && apart > 2 * (own->spread + converted.spread) ? (StkArm){0} : *own;
}

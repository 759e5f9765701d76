#include "vision/moves/bustle.h"

/* All in seconds. */
static const double TOUCH_BREAK = 0.2; /* without contact, after which a touch is a new one */
static const double TWO_HANDS_BREAK = 0.2;
static const double TWO_HANDS_HOLD = 0.45; /* longer than hands overlap when they change over */
static const double BLAME = 5;             /* a touch answers for a fall within this time */
static const double FALL_LEAD = 0.35;      /* falling blocks look like a touch for this long */
static const double HAND_WITHDRAWN = 2.5;  /* after laying; a touch that lasts is the next turn's */

/* A later burst must beat the first by this much: clearing up makes motion too. */
static const float CLEARLY_STRONGER = 1.6F;

StkBustle stk_bustle_begin(double time)
{
    const StkSpell never = {-INFINITY, -INFINITY};
    return (StkBustle){.time = time,
                       .stirred = time,
                       .laid = -INFINITY,
                       .touch = never,
                       .earlier_touch = never,
                       .two_hands = never,
                       .shaky_since = INFINITY,
                       .top_reached = -INFINITY};
}

static StkFallCause blame(const StkBustle *bustle, double fall)
{
    StkSpell touch = bustle->touch.began < fall - FALL_LEAD ? bustle->touch : bustle->earlier_touch;
    bool touched_since_laying =
        touch.began > bustle->laid + TOUCH_BREAK || touch.last > bustle->laid + HAND_WITHDRAWN;
    if (touched_since_laying && fall - touch.last < BLAME)
        return STK_FALL_BY_TOUCH;
    return fall - bustle->laid < BLAME ? STK_FALL_BY_LAYING : STK_FALL_UNTOUCHED;
}

static void follow_burst(StkBustle *bustle, const StkActivity *activity, double before, bool shaky)
{
    if (!shaky) {
        bustle->shaky_since = INFINITY;
        bustle->burst = -1;
        return;
    }
    bustle->shaky_since = fmin(bustle->shaky_since, bustle->time);
    /* A fall gathers speed, so motion that goes on growing is the same burst. */
    bool same_burst = bustle->burst > 0 && bustle->time - bustle->burst_time < 0.6;
    if (same_burst) {
        bustle->burst = stk_max(bustle->burst, activity->motion);
    } else if (activity->motion > CLEARLY_STRONGER * bustle->burst) {
        bustle->burst = stk_max(activity->motion, 1e-3F);
        bustle->burst_time = fmax(before, bustle->time - TOUCH_BREAK);
        bustle->cause = blame(bustle, bustle->burst_time);
    }
}

static bool follow_two_hands(StkBustle *bustle, int hands)
{
    if (hands < 2)
        return false;
    if (bustle->time - bustle->two_hands.last > TWO_HANDS_BREAK) {
        bustle->two_hands.began = bustle->time;
        bustle->two_hands_told = false;
    }
    bustle->two_hands.last = bustle->time;
    if (bustle->two_hands_told || bustle->time - bustle->two_hands.began < TWO_HANDS_HOLD)
        return false;
    bustle->two_hands_told = true;
    return true;
}

bool stk_bustle_update(StkBustle *bustle, const StkActivity *activity, double time, bool shaky)
{
    double before = bustle->time;
    bustle->time = time;
    if (activity->stirring)
        bustle->stirred = time;
    if (activity->top_reached)
        bustle->top_reached = time;
    if (activity->hands > 0 || (activity->touched && activity->stirring)) {
        if (before > bustle->touch.last && time - bustle->touch.last > TOUCH_BREAK) {
            bustle->earlier_touch = bustle->touch;
            bustle->touch.began = time;
        }
        bustle->touch.last = time;
    }
    follow_burst(bustle, activity, before, shaky);
    return follow_two_hands(bustle, shaky ? 0 : activity->hands);
}

double stk_bustle_calm_for(const StkBustle *bustle)
{
    return bustle->time - bustle->stirred;
}

double stk_bustle_bare_for(const StkBustle *bustle)
{
    return fmax(bustle->time - fmax(bustle->shaky_since, bustle->top_reached), 0);
}

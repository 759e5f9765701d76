/* The activity at the tower over time: calm, touches, two hands, and the burst of a fall. */
#ifndef STACKO_VISION_MOVES_BUSTLE_H
#define STACKO_VISION_MOVES_BUSTLE_H

#include "rules/block.h"
#include "vision/track/arms.h"

/* Times are in seconds; a thing that has not happened did so at minus infinity. */
typedef struct {
    double began;
    double last;
} StkSpell;

typedef struct {
    double time;
    double stirred; /* when something last moved near the tower */
    double laid;    /* when the last block was laid; the caller sets it */
    StkSpell touch; /* the latest unbroken touch */
    StkSpell earlier_touch;
    StkSpell two_hands;
    bool two_hands_told;
    double shaky_since; /* since when the tower may have fallen; infinity while it stands */
    double top_reached;
    float burst;        /* the strongest motion since then, */
    double burst_time;  /* when it began, */
    StkFallCause cause; /* and who had a hand in it */
} StkBustle;

StkBustle stk_bustle_begin(double time);

/* `shaky` says that blocks are missing from the top. Returns true once for each time that two
 * hands have been on the tower for long enough to be sure of it. */
bool stk_bustle_update(StkBustle *bustle, const StkActivity *activity, double time, bool shaky);

double stk_bustle_calm_for(const StkBustle *bustle);

/* For how long the top has been missing with no arm there to hide it; 0 if it isn't so. */
double stk_bustle_bare_for(const StkBustle *bustle);

#endif

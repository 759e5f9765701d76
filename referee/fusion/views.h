/* The tower of one game as two cameras see it, and the numbering that both are put into: that of
 * the first camera, except in layers whose ends only the second can see. Private to fusion/. */
#ifndef STACKO_REFEREE_FUSION_VIEWS_H
#define STACKO_REFEREE_FUSION_VIEWS_H

#include "referee/fusion/numbering.h"
#include "vision/observation.h"

typedef struct {
    bool has_tower;
    bool foreign;     /* it shows another tower than the game's */
    StkTower tower;   /* as it was first seen, in the camera's own numbering */
    int moves_before; /* that were known by then */
    StkNumbering first_numbering;
    StkNumbering numbering; /* differs from that once the camera has found the tower anew */
} StkCameraView;

/* Zero-initialise for a new game. */
typedef struct {
    StkCameraView of[2];
    bool fixed; /* places have been reported, so the numbering stays */
} StkViews;

/* The camera sees the game's tower for the first time, or reads that better. */
void stk_views_set_tower(StkViews *views, int camera, const StkTower *tower, int moves_before);

/* It has lost its place, and now counts by `tower`. */
void stk_views_renumber(StkViews *views, int camera, const StkTower *tower);

/* Both cameras were told to go on from `tower`, and count as it does. */
void stk_views_resume(StkViews *views, const StkTower *tower);

/* Learns which way a camera that sees no ends counts, from a block that both saw laid. */
void stk_views_learn(StkViews *views, const StkPlace laid_at[2]);

/* The earlier camera's tower, read with the help of the other. */
StkTower stk_views_opening(const StkViews *views);

/* Puts the observation's places and tower into the common numbering. */
void stk_views_translate(const StkViews *views, int camera, StkObservation *observation);

#endif

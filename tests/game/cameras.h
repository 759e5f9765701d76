/* A random game, and what cameras in different places would observe of it. */
#ifndef STACKO_TESTS_GAME_CAMERAS_H
#define STACKO_TESTS_GAME_CAMERAS_H

#include "referee/fusion/recordings.h"

enum {
    MOVES = 9,
};

typedef struct {
    StkTower tower;
    StkObservation moves[MOVES];
    double fall;
} TrueGame;

typedef enum {
    AT_CORNER,
    FACE_ON, /* it reads the odd layers only */
    ABOVE,
} Viewpoint;

typedef struct {
    Viewpoint viewpoint;
    bool reversed[2]; /* it counts the other way in even, and in odd layers */
    float zero;       /* of its bearings */
    double lead;      /* seconds by which it started earlier */
    unsigned covered; /* bit N: it sees move N, from 0, only 2.5 s later */
    unsigned missed;  /* or not at all */
} Camera;

TrueGame true_game(guint32 seed);

/* Free its sightings with g_array_unref(). */
StkWatched film(const TrueGame *game, Camera camera);

#endif

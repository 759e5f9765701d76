/* The last part of a replay: lays the judged game out as steps of the turn (rules/turns.h), and
 * says who played each move and who won. Private to rules/. */
#ifndef STACKO_RULES_TRELLIS_H
#define STACKO_RULES_TRELLIS_H

#include "rules/ending.h"
#include "rules/game.h"
#include "rules/timeline.h"

/* A game as the fold has left it. */
typedef struct {
    StkSetup setup;
    const StkTimeline *timeline;
    const StkStep *steps;
    const StkRuling *rulings;
    const StkState *state;
    StkSeating seating;
} StkFolded;

typedef struct {
    unsigned rules;
    StkTurnStep *steps;
    int count;
    bool has_fall;
    StkFallFacts fall;
} StkTrellis;

/* Builds and solves it, with or without what the arms tell. False when out of memory. */
bool stk_trellis_build(StkTrellis *trellis, const StkFolded *game, bool with_arms);
void stk_trellis_clear(StkTrellis *trellis);

/* As stk_game_due_by_blocks(); what is open is left alone. */
void stk_trellis_list_due(const StkTrellis *trellis, int *due);

/* Writes the players, and how sure they are. Returns who may have won. */
StkPlayerSet stk_trellis_apply(const StkTrellis *trellis, StkRuling *rulings, int count,
                               StkState *state);

#endif

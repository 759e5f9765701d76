/* Games written as text, so that a test reads like one. There is one game at a time.
 *
 *     R3 BS GV YD W W:g     blocks; a Wild may name a colour
 *     R3?  R3?S  R?  R3??   face unsure (runner-up Skip), face unknown, colour unsure too
 *     R3@42>61              from layer 4, slot 2, to layer 6, slot 1
 *     uno:2:r  roll:r  turn:2  lift  replace  back  fall  fall:laying  fall:untouched */
#ifndef STACKO_TESTS_RULES_PLAY_H
#define STACKO_TESTS_RULES_PLAY_H

#include "rules/game.h"
#include "tests/support/suite.h"

extern StkGame *game;

/* Starts a new game. Every event must be accepted. */
void play(int players, const char *events);
void play_by(unsigned rules, int players, const char *events);
void play_on(const char *tower, int players, const char *events);
void then(const char *events);

/* Tries one event, which may be refused. */
StkRefusal attempt(const char *word);

StkEvent event_of(const char *word);
/* Layers from the bottom, with "/" between them and "--" for a gap: "R1 -- B2 / G1 G2 G3". */
StkTower tower_of(const char *layers);

/* An amendment of the move with that number. `block` may be NULL. */
StkRefusal amend(StkEventKind kind, int number, const char *block);

/* Who laid each block: "1 2 3 1". */
const char *players(void);
/* One mark a move: + legal, ! foul, ? unsure. */
const char *verdicts(void);
/* Who moves, and what they may take: "2: R 3 W", "1: 2xR", "3: any". */
const char *next(void);

const StkRuling *move(int number);
const StkState *state(void);

#define EXPECT(actual, expected) expect_text(actual, expected, __FILE__, __LINE__)
void expect_text(const char *actual, const char *expected, const char *file, unsigned line);

#endif

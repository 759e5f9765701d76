/* A referee for Ana, Bat and Chen, fed in the notation of tests/rules/play.h. */
#ifndef STACKO_TESTS_GAME_HARNESS_H
#define STACKO_TESTS_GAME_HARNESS_H

#include "referee/json/json.h"
#include "tests/rules/play.h"

extern StkReferee *referee;

/* A new referee that has seen a fresh tower, and made no call since. */
void sit_down(void);
/* Takes over `other`, which must not be NULL. */
void sit_down_with(StkReferee *other);

/* The camera sees moves, lifts and falls, ten seconds apart. */
void see(const char *events);
StkObservation observation_of(StkObservationKind kind, const char *word);
void see_one(StkObservationKind kind, const char *word);
void see_tower(const char *layers);

/* A person's action, as JSON with ' for ". */
bool act(const char *json);

/* What was written, and what was spoken, since either was last asked for; with " | " between. */
const char *calls(void);
const char *spoken(void);

/* Part of the table's JSON, by a path such as "moves.0.verdict", with ' for ". */
const char *field(const char *path);

#endif

/* Shared by the fuzzers whose input ends up in a game. */
#ifndef STACKO_TESTS_FUZZ_GAME_H
#define STACKO_TESTS_FUZZ_GAME_H

#include "referee/core/referee.h"

/* A referee for Ana, Bat and Chen, whose calls are put in words and thrown away. */
StkReferee *new_referee(unsigned rules);

/* Takes one event, in JSON or in the shorthand of `judge`, if it is one. */
void feed_event(StkReferee *referee, const char *text);

/* Aborts unless the games can be shown, no toppler wins, and their record gives them back. */
void check_games(const StkReferee *referee);

#endif

/* Colours, blocks and rolls as people type them, in any case. */
#ifndef STACKO_REFEREE_NOTATION_SPELLING_H
#define STACKO_REFEREE_NOTATION_SPELLING_H

#include "rules/event.h"

/* Each returns the unknown value for text that it does not know. */

/* "red" or "R", or its name in another language of the catalogue. */
StkColour stk_spelled_colour(const char *text);

/* "3"; "skip" or "S"; "reverse" or "V"; "draw2", "Draw Two", "+2" or "D"; "wild" or "W". */
StkFace stk_spelled_face(const char *text);

/* "R3", "red 3", "blue-skip", "W". Both colour and face are unknown unless both are given. */
StkBlock stk_spelled_block(const char *text);

/* "red", "1", "R1", "reverse", "draw2". */
StkRoll stk_spelled_roll(const char *text);

#endif

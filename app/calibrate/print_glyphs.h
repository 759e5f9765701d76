/* Draws a taught print in the terminal, so that each glyph can be checked against its name. */
#ifndef STACKO_APP_CALIBRATE_PRINT_GLYPHS_H
#define STACKO_APP_CALIBRATE_PRINT_GLYPHS_H

#include <stdio.h>

#include "referee/text/text.h"
#include "vision/profile.h"

void stk_print_glyphs(FILE *stream, const StkPrint *print, StkLang lang);

#endif

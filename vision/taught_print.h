/* What a taught print has gained since its struct was released, and has to keep in the same room.
 */
#ifndef STACKO_VISION_TAUGHT_PRINT_H
#define STACKO_VISION_TAUGHT_PRINT_H

#include <string.h>

#include "vision/profile.h"

static inline bool stk_print_is_unconfirmed(const StkPrint *print, int face)
{
    return print->unconfirmed >> face & 1;
}

static inline void stk_print_set_unconfirmed(StkPrint *print, int face, bool unconfirmed)
{
    print->unconfirmed = (print->unconfirmed & ~(1U << face)) | (unsigned)unconfirmed << face;
}

/* A bare Wild's plastic, in shares of the ink's white. It lies where the Wild's glyph would. */
static inline StkRgb stk_print_bare_wild(const StkPrint *print)
{
    StkRgb plastic;
    memcpy(&plastic, &print->glyphs[STK_WILD], sizeof plastic);
    return plastic;
}

static inline void stk_print_set_bare_wild(StkPrint *print, StkRgb plastic)
{
    print->has_bare_wild = true;
    print->taught[STK_WILD] = false;
    memcpy(&print->glyphs[STK_WILD], &plastic, sizeof plastic);
}

#endif

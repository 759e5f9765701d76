/* Finds and reads a tower under any light, by trying more than a mere reading can afford to. */
#ifndef STACKO_CALIB_LIGHT_SEARCH_H
#define STACKO_CALIB_LIGHT_SEARCH_H

#include "vision/detect/search.h"

/* Leaves the best survey in `search->survey`. `first`, which may be NULL, is tried first; `hint` is
 * as in StkVisionOptions. */
StkReadStatus stk_search_any_light(StkSearch *search, const StkFrame *frame, StkBox hint,
                                   const StkPalette *first);

#endif

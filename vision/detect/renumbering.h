/* From high up, ends are so thin that a wrong numbering fits them nearly as well as the right one.
 */
#ifndef STACKO_VISION_DETECT_RENUMBERING_H
#define STACKO_VISION_DETECT_RENUMBERING_H

#include "vision/detect/assembly.h"
#include "vision/detect/finder.h"

/* Tries the numberings that `best` is easily confused with, and leaves the best of them there. */
void stk_try_renumbering(const StkMarks *marks, const StkTowerPicture *picture, StkAssembly *best);

#endif

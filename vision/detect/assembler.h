/* Puts marks together into a tower: which of them belong to it, and in which slots. */
#ifndef STACKO_VISION_DETECT_ASSEMBLER_H
#define STACKO_VISION_DETECT_ASSEMBLER_H

#include "vision/detect/assembly.h"
#include "vision/detect/finder.h"

/* Finds the best tower among the marks. Returns false if they make none that shows two sides. */
bool stk_assemble(const StkMarks *marks, const StkTowerPicture *picture, StkAssembly *best);

/* The same for a tower that shows the ends of one side only, which is taken for its left. */
bool stk_assemble_side(const StkMarks *marks, StkAssembly *best);

#endif

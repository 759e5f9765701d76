/* The labels of `calibrate --teach`, as a file that users edit. */
#ifndef STACKO_APP_CLI_LABEL_FILE_H
#define STACKO_APP_CLI_LABEL_FILE_H

#include <glib.h>

#include "rules/block.h"

/* The "tower" of `stacko read --json`, or the bare list of layers. Messages don't name the file. */
bool stk_labels_parse(const char *text, StkTower *labels, GError **error);

/* The same from a file, in any encoding that an editor may save. Messages name it. */
bool stk_labels_load(const char *path, StkTower *labels, GError **error);

#endif

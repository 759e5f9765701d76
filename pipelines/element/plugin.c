/* The stackovision element as a plug-in that any GStreamer program can load. */
#include "pipelines/element/stackovision.h"

#define PACKAGE "stacko"

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, stacko, "Watches a game of UNO Stacko",
                  stk_vision_register, STACKO_PLUGIN_VERSION, "MIT/X11", PACKAGE, PACKAGE)

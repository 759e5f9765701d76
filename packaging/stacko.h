/* libstacko: a referee for UNO Stacko (session/session.h), and its rules and vision apart. For C
 * and C++. */
#ifndef STACKO_H
#define STACKO_H

#ifdef __cplusplus
extern "C" {
#endif

#include "rules/block.h"
#include "rules/demand.h"
#include "rules/event.h"
#include "rules/game.h"
#include "rules/setup.h"
#include "rules/verdict.h"
#include "session/session.h"
#include "vision/balance.h"
#include "vision/frame.h"
#include "vision/geometry.h"
#include "vision/observation.h"
#include "vision/options.h"
#include "vision/profile.h"
#include "vision/reading.h"
#include "vision/watcher.h"

#ifdef __cplusplus
}
#endif

#endif

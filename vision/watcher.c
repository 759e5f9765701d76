/* Placeholder that sees nothing, so that the other parts link. */
#include "vision/watcher.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
StkWatcher *stk_watcher_new(const StkVisionOptions *o, StkObserver b, void *u)
{
    return malloc(1);
}
void stk_watcher_free(StkWatcher *w)
{
    free(w);
}
void stk_watcher_configure(StkWatcher *w, const StkVisionOptions *o)
{
}
void stk_watcher_resume(StkWatcher *w, const StkTower *t, int n)
{
}
void stk_watcher_feed(StkWatcher *w, const StkFrame *f, double t)
{
}
void stk_watcher_finish(StkWatcher *w)
{
}
StkReadStatus stk_watcher_reading(const StkWatcher *w, StkReading *r)
{
    return STK_READ_NO_TOWER;
}
bool stk_watcher_is_idle(const StkWatcher *w)
{
    return false;
}

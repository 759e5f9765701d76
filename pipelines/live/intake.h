/* Takes frames off a source's pipeline and puts them on one clock, which outlasts the pipeline. */
#ifndef STACKO_PIPELINES_LIVE_INTAKE_H
#define STACKO_PIPELINES_LIVE_INTAKE_H

#include <gst/gst.h>

/* Runs on a streaming thread, and blocks only for a frame that is flagged NON_DROPPABLE. PTS counts
 * from the first frame of all. */
typedef void (*StkFrameFunc)(void *user, GstSample *frame);

typedef struct StkIntake StkIntake;

StkIntake *stk_intake_new(StkFrameFunc deliver, void *user);
void stk_intake_free(StkIntake *intake);

/* Takes the frames of a pipeline from stk_graph_new(), in place of the one before, which must have
 * stopped. A live source's frames are timed as they arrive. Any other is held to its own speed,
 * and keeps the spacing of its timestamps.
 *
 * `stamped` frames, a phone's, carry the monotonic time of their capture. They come in a burst
 * after an outage, and are flagged so that none of it is dropped. */
void stk_intake_attach(StkIntake *intake, GstElement *pipeline, gboolean stamped);

/* Ends any waiting, so that the pipeline can stop at once. */
void stk_intake_detach(StkIntake *intake);

/* Frames since the last stk_intake_attach(). */
unsigned stk_intake_count(StkIntake *intake);

#endif

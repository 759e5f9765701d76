/* Takes frames off a source's pipeline and puts them on one clock, which outlasts the pipeline. */
#ifndef STACKO_PIPELINES_LIVE_INTAKE_H
#define STACKO_PIPELINES_LIVE_INTAKE_H

#include <gst/gst.h>

/* Runs on a streaming thread, and must not block. PTS counts from the first frame of all. */
typedef void (*StkFrameFunc)(void *user, GstSample *frame);

typedef struct StkIntake StkIntake;

StkIntake *stk_intake_new(StkFrameFunc deliver, void *user);
void stk_intake_free(StkIntake *intake);

/* Takes the frames of a pipeline from stk_graph_new(), in place of the one before, which must have
 * stopped. A live source's frames are timed as they arrive. Any other is held to its own speed,
 * and keeps the spacing of its timestamps. */
void stk_intake_attach(StkIntake *intake, GstElement *pipeline);

/* Ends any waiting, so that the pipeline can stop at once. */
void stk_intake_detach(StkIntake *intake);

/* Frames since the last stk_intake_attach(). */
unsigned stk_intake_count(StkIntake *intake);

#endif

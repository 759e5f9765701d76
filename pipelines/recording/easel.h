/* Hands each frame that passes an element to a painter, as a canvas in ordinary colours. */
#ifndef STACKO_PIPELINES_RECORDING_EASEL_H
#define STACKO_PIPELINES_RECORDING_EASEL_H

#include "pipelines/draw/canvas.h"
#include "pipelines/recording/playback.h"

/* The part of a pipeline description that stk_easel_mount() looks for. */
#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define STK_EASEL "videoconvert name=easel ! capsfilter caps=video/x-raw,format=BGRx"
#else
#define STK_EASEL "videoconvert name=easel ! capsfilter caps=video/x-raw,format=xRGB"
#endif

typedef struct {
    /* Runs on a streaming thread. What it draws goes on with the frame. */
    void (*paint)(void *user, double time, StkCanvas *canvas);
    void *user;
    const StkPlayed *played; /* of the playback that brings the frames */
} StkEasel;

/* `easel` must outlive the playback. */
void stk_easel_mount(StkEasel *easel, GstElement *tail);

#endif

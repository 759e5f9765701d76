/* A borrowed view of one picture, in whatever 8-bit layout its decoder made it. */
#ifndef STACKO_VISION_FRAME_H
#define STACKO_VISION_FRAME_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STK_MATRIX_RGB, /* the components are R, G and B; otherwise Y, Cb and Cr */
    STK_MATRIX_BT601,
    STK_MATRIX_BT709,
    STK_MATRIX_BT2020,
} StkMatrix;

typedef enum {
    STK_TRANSFER_SDR,
    STK_TRANSFER_HLG, /* both kinds of HDR imply BT.2020 primaries */
    STK_TRANSFER_PQ,
} StkTransfer;

/* Pixel (x, y) is at data[(y >> shift_y) * stride + (x >> shift_x) * step]. That describes planar,
 * semi-planar and packed layouts alike, so no frame needs converting or copying. */
typedef struct {
    const uint8_t *data;
    int stride;
    int step;
    int shift_x;
    int shift_y;
} StkComponent;

typedef struct {
    int width;
    int height;
    StkComponent components[3];
    StkMatrix matrix;
    StkTransfer transfer;
    bool full_range; /* ignored for RGB */
} StkFrame;

/* A view of packed RGB pixels, `step` bytes each (3, or 4 with a trailing byte). With NULL
 * for `pixels`, the frame is not usable. */
StkFrame stk_frame_from_rgb(const uint8_t *pixels, int width, int height, int stride, int step);

/* Whether `frame` is not NULL, and has a size and the pixels of all three components. */
bool stk_frame_is_usable(const StkFrame *frame);

#endif

#include "pipelines/live/strides.h"

/* Bytes. Camera hardware aligns rows to a multiple of this; other excess is not row padding. */
enum {
    ROW_ALIGNMENT = 16
};

void stk_declare_strides(GstBuffer *buffer, const GstVideoInfo *info)
{
    if (GST_VIDEO_INFO_FORMAT(info) != GST_VIDEO_FORMAT_NV12 || gst_buffer_get_video_meta(buffer))
        return;

    const gsize size = gst_buffer_get_size(buffer);
    const gsize luma_rows = (gsize)info->height;
    const gsize rows = luma_rows + (luma_rows + 1) / 2;
    const gsize stride = size / rows;
    if (size % rows != 0 || stride % ROW_ALIGNMENT != 0 || stride <= (gsize)info->stride[0])
        return;

    gsize offsets[GST_VIDEO_MAX_PLANES] = {0, stride * luma_rows};
    gint strides[GST_VIDEO_MAX_PLANES] = {(gint)stride, (gint)stride};
    gst_buffer_add_video_meta_full(buffer, GST_VIDEO_FRAME_FLAG_NONE, GST_VIDEO_FORMAT_NV12,
                                   (guint)info->width, (guint)info->height, 2, offsets, strides);
}

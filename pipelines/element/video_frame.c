#include "pipelines/element/video_frame.h"

static StkMatrix matrix_of(const GstVideoInfo *info)
{
    if (GST_VIDEO_INFO_IS_RGB(info))
        return STK_MATRIX_RGB;
    switch (info->colorimetry.matrix) {
    case GST_VIDEO_COLOR_MATRIX_BT709:
    case GST_VIDEO_COLOR_MATRIX_SMPTE240M:
        return STK_MATRIX_BT709;
    case GST_VIDEO_COLOR_MATRIX_BT2020:
        return STK_MATRIX_BT2020;
    default:
        return STK_MATRIX_BT601;
    }
}

StkTransfer stk_video_transfer(const GstVideoInfo *info)
{
    switch (info->colorimetry.transfer) {
    case GST_VIDEO_TRANSFER_ARIB_STD_B67:
        return STK_TRANSFER_HLG;
    case GST_VIDEO_TRANSFER_SMPTE2084:
        return STK_TRANSFER_PQ;
    default:
        return STK_TRANSFER_SDR;
    }
}

StkFrame stk_frame_from_video(const GstVideoFrame *video)
{
    const GstVideoInfo *info = &video->info;
    StkFrame frame = {
        .width = info->width,
        .height = info->height,
        .matrix = matrix_of(info),
        .transfer = stk_video_transfer(info),
        .full_range = info->colorimetry.range == GST_VIDEO_COLOR_RANGE_0_255,
    };
    for (int c = 0; c < 3; c++) {
        frame.components[c] = (StkComponent){
            .data = GST_VIDEO_FRAME_COMP_DATA(video, c),
            .stride = GST_VIDEO_FRAME_COMP_STRIDE(video, c),
            .step = GST_VIDEO_FRAME_COMP_PSTRIDE(video, c),
            .shift_x = (int)info->finfo->w_sub[c],
            .shift_y = (int)info->finfo->h_sub[c],
        };
    }
    return frame;
}

bool stk_sample_map(GstSample *sample, StkMappedFrame *mapped)
{
    GstVideoInfo info;
    GstVideoFrame video;
    if (!gst_video_info_from_caps(&info, gst_sample_get_caps(sample)) ||
        !gst_video_frame_map(&video, &info, gst_sample_get_buffer(sample), GST_MAP_READ))
        return false;
    *mapped = (StkMappedFrame){stk_frame_from_video(&video), video};
    return true;
}

void stk_sample_unmap(StkMappedFrame *mapped)
{
    if (mapped->video.buffer)
        gst_video_frame_unmap(&mapped->video);
    mapped->video.buffer = NULL;
}

GstSample *stk_sample_copy(GstSample *sample)
{
    g_autoptr(GstBuffer) copy = gst_buffer_copy_deep(gst_sample_get_buffer(sample));
    return gst_sample_new(copy, gst_sample_get_caps(sample), NULL, NULL);
}

#include "vision/image/opencv_c.h"

#include <cstdlib>
#include <opencv2/core.hpp>
#include <opencv2/core/hal/hal.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>

#ifdef STK_STATIC_OPENCV
/* OpenCV's core refers to LAPACK, for matrices of a hundred rows or more, and to GLX, for textures.
 * The calls below reach neither, so these stand in for both libraries. */
#define NEVER_CALLED(name)                                                                         \
    extern "C" __attribute__((visibility("hidden"))) void name()                                   \
    {                                                                                              \
        std::abort();                                                                              \
    }
NEVER_CALLED(cblas_cgemm)
NEVER_CALLED(cblas_dgemm)
NEVER_CALLED(cblas_sgemm)
NEVER_CALLED(cblas_zgemm)
NEVER_CALLED(dgels_)
NEVER_CALLED(dgeqrf_)
NEVER_CALLED(dgesdd_)
NEVER_CALLED(dgesv_)
NEVER_CALLED(dgetrf_)
NEVER_CALLED(dposv_)
NEVER_CALLED(dpotrf_)
NEVER_CALLED(sgels_)
NEVER_CALLED(sgeqrf_)
NEVER_CALLED(sgesdd_)
NEVER_CALLED(sgesv_)
NEVER_CALLED(sgetrf_)
NEVER_CALLED(sposv_)
NEVER_CALLED(spotrf_)
NEVER_CALLED(glXGetProcAddressARB)
#endif

namespace
{

template <typename Work> bool guarded(Work work) noexcept
{
    try {
        work();
        return true;
    } catch (...) {
        return false;
    }
}

cv::Mat wrap(StkCvImage image)
{
    return {image.height, image.width, CV_8UC(image.channels), image.pixels};
}

cv::Scalar scalar(uint32_t colour)
{
    return {double(colour >> 16 & 0xFF), double(colour >> 8 & 0xFF), double(colour & 0xFF)};
}

std::vector<cv::Point> rounded(const StkPoint *points, int count)
{
    std::vector<cv::Point> result;
    result.reserve(count);
    for (int i = 0; i < count; i++)
        result.emplace_back(cvRound(points[i].x), cvRound(points[i].y));
    return result;
}

} // namespace

bool stk_cv_solve(double *matrix, double *values, int size)
{
    bool solved = false;
    guarded([&] {
        solved =
            cv::hal::Cholesky64f(matrix, size * sizeof(double), size, values, sizeof(double), 1);
    });
    return solved;
}

bool stk_cv_fill_hull(StkCvImage image, const StkPoint *points, int count, uint32_t colour)
{
    return guarded([&] {
        std::vector<cv::Point> hull;
        cv::convexHull(rounded(points, count), hull);
        cv::fillConvexPoly(wrap(image), hull, scalar(colour));
    });
}

bool stk_cv_draw_quad(StkCvImage image, StkQuad quad, uint32_t colour)
{
    return guarded([&] {
        cv::polylines(wrap(image), rounded(quad.corners, 4), true, scalar(colour), 1, cv::LINE_AA);
    });
}

bool stk_cv_draw_text(StkCvImage image, StkPoint start, const char *text, uint32_t colour)
{
    return guarded([&] {
        const cv::Point at = rounded(&start, 1).front();
        cv::putText(wrap(image), text, at, cv::FONT_HERSHEY_PLAIN, 1, cv::Scalar(), 3, cv::LINE_AA);
        cv::putText(wrap(image), text, at, cv::FONT_HERSHEY_PLAIN, 1, scalar(colour), 1,
                    cv::LINE_AA);
    });
}

bool stk_cv_distances(StkCvImage mask, float *distances)
{
    return guarded([&] {
        cv::Mat result(mask.height, mask.width, CV_32F, distances);
        cv::distanceTransform(wrap(mask), result, cv::DIST_L2, cv::DIST_MASK_5);
    });
}

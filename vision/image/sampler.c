#include "vision/image/sampler.h"

#include <stddef.h>

#include "vision/image/colour_space.h"

enum {
    MOST_TAPS = 3, /* a side; more costs time, and no reading is the better for it */
    RUN = 64,      /* pixels of a row that are worked on together, so that the sums vectorise */
};

/* Source pixels to an output pixel, above which interpolation would skip some. */
static const float SHRINKING_STEP = 1.7F;

/* Where a run of output pixels lies in one component's plane. */
typedef struct {
    const StkComponent *component;
    StkPoint start;
    StkPoint step;
    StkPoint last; /* the plane's bottom right pixel */
} PixelRun;

StkView stk_view_of(const StkFrame *frame)
{
    return (StkView){frame, {.across = {1, 0}, .down = {0, 1}}};
}

StkBox stk_frame_box(const StkFrame *frame)
{
    return (StkBox){-0.5F, -0.5F, (float)frame->width - 0.5F, (float)frame->height - 0.5F};
}

StkView stk_view_turned(const StkFrame *frame, int quarters)
{
    static const StkPoint WAYS[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return (StkView){frame, {.across = WAYS[quarters & 3], .down = WAYS[(quarters + 1) & 3]}};
}

StkBox stk_box_to_view(const StkView *view, StkBox box)
{
    StkQuad quad = stk_patch_quad(stk_box_patch(box));
    for (int i = 0; i < 4; i++)
        quad.corners[i] = stk_patch_locate(view->pose, quad.corners[i]);
    return stk_quad_box(&quad);
}

StkBox stk_view_box(const StkView *view)
{
    return stk_box_to_view(view, stk_frame_box(view->frame));
}

float stk_usual_focal(const StkFrame *frame)
{
    return 0.85F * stk_max((float)frame->width, (float)frame->height);
}

StkPoint stk_view_to_frame(const StkView *view, StkPoint point)
{
    return stk_patch_point(view->pose, point.x, point.y);
}

bool stk_view_contains(const StkView *view, StkPoint point)
{
    StkPatch whole = stk_box_patch(stk_frame_box(view->frame));
    return stk_patch_reach(whole, stk_view_to_frame(view, point)) < 1;
}

static PixelRun run_in_plane(const StkFrame *frame, int index, StkPoint start, StkPoint step)
{
    const StkComponent *component = &frame->components[index];
    StkPoint scale = {1.0F / (float)(1 << component->shift_x),
                      1.0F / (float)(1 << component->shift_y)};
    return (PixelRun){component,
                      {(start.x + 0.5F) * scale.x - 0.5F, (start.y + 0.5F) * scale.y - 0.5F},
                      {step.x * scale.x, step.y * scale.y},
                      {(float)((frame->width - 1) >> component->shift_x),
                       (float)((frame->height - 1) >> component->shift_y)}};
}

/* stk_clamp() turns a NaN into its lower limit, so nothing leads outside the plane. */
static inline StkPoint run_point(PixelRun run, int index)
{
    return (StkPoint){stk_clamp(run.start.x + run.step.x * (float)index, 0, run.last.x),
                      stk_clamp(run.start.y + run.step.y * (float)index, 0, run.last.y)};
}

static void add_nearest(PixelRun run, int count, int *restrict sums)
{
    const StkComponent plane = *run.component;
    int offsets[RUN];
    for (int i = 0; i < count; i++) {
        StkPoint at = stk_add(run_point(run, i), (StkPoint){0.5F, 0.5F});
        offsets[i] = (int)at.y * plane.stride + (int)at.x * plane.step;
    }
    for (int i = 0; i < count; i++)
        sums[i] += plane.data[offsets[i]];
}

static void interpolate(PixelRun run, int count, float *restrict values)
{
    const StkComponent plane = *run.component;
    for (int i = 0; i < count; i++) {
        StkPoint at = run_point(run, i);
        int x = (int)at.x;
        int y = (int)at.y;
        const uint8_t *upper = &plane.data[y * plane.stride + x * plane.step];
        const uint8_t *lower = at.y < run.last.y ? upper + plane.stride : upper;
        int right = at.x < run.last.x ? plane.step : 0;
        float above = (float)upper[0] + (float)(upper[right] - upper[0]) * (at.x - (float)x);
        float below = (float)lower[0] + (float)(lower[right] - lower[0]) * (at.x - (float)x);
        values[i] = above + (below - above) * (at.y - (float)y);
    }
}

/* `pixel` is the first output pixel of the run, as a patch of the frame. */
static void sample_run(const StkFrame *frame, int index, StkPatch pixel, int count, float *values)
{
    StkPoint step = stk_scale(pixel.across, 2);
    float span = 2 * stk_max(stk_length(pixel.across), stk_length(pixel.down)) /
                 (float)(1 << frame->components[index].shift_x);
    if (!(span > SHRINKING_STEP)) {
        interpolate(run_in_plane(frame, index, pixel.centre, step), count, values);
        return;
    }
    int most = frame->components[index].shift_x ? MOST_TAPS - 1 : MOST_TAPS;
    int taps = (int)stk_clamp(span + 0.3F, 2, (float)most);
    int sums[RUN] = {0};
    for (int row = 0; row < taps; row++) {
        for (int column = 0; column < taps; column++) {
            StkPoint start = stk_patch_point(pixel, (float)(2 * column + 1) / (float)taps - 1,
                                             (float)(2 * row + 1) / (float)taps - 1);
            add_nearest(run_in_plane(frame, index, start, step), count, sums);
        }
    }
    for (int i = 0; i < count; i++)
        values[i] = (float)sums[i] / (float)(taps * taps);
}

void stk_sample(const StkView *view, StkPatch patch, int width, int height, StkRgb *out)
{
    StkPatch whole = stk_patch_within(view->pose, patch);
    StkPatch pixel = {.across = stk_scale(whole.across, 1 / (float)width),
                      .down = stk_scale(whole.down, 1 / (float)height)};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x += RUN) {
            int count = width - x < RUN ? width - x : RUN;
            float values[3][RUN];
            pixel.centre = stk_patch_point(whole, (float)(2 * x + 1) / (float)width - 1,
                                           (float)(2 * y + 1) / (float)height - 1);
            for (int c = 0; c < 3; c++)
                sample_run(view->frame, c, pixel, count, values[c]);
            stk_components_to_rgb(view->frame, values[0], values[1], values[2], count,
                                  &out[(ptrdiff_t)y * width + x]);
        }
    }
}

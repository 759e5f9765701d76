#include "calib/settling.h"

#include "vision/image/sampler.h"

enum {
    SIDE = 64,
    STEADY_GLANCES = 5,
};

/* Shares. Noise and a lamp's flicker stay below the first; a camera that jumps to a stored setting
 * goes far beyond the second. */
static const float STEADY = 0.04F;
static const float UPSET = 0.15F;

/* Small enough for each sample to be a pixel or two, at which size the focus shows. */
static const float DETAIL_REACH = 64;

StkGlance stk_glance(const StkFrame *frame, StkBox box)
{
    StkView view = stk_view_of(frame);
    StkPatch patch = box.right > box.left
                         ? stk_box_patch(box)
                         : stk_patch_grown(stk_box_patch(stk_frame_box(frame)), 0.6F);
    StkRgb pixels[SIDE * SIDE];
    StkGlance glance = {0};
    stk_sample(&view, patch, SIDE, SIDE, pixels);
    for (int i = 0; i < SIDE * SIDE; i++)
        glance.colour = stk_rgb_mix(glance.colour, pixels[i], 1 / (float)(i + 1));

    float squares = 0;
    stk_sample(&view, stk_box_patch(stk_box_around(patch.centre, DETAIL_REACH)), SIDE, SIDE,
               pixels);
    for (int i = SIDE; i < SIDE * SIDE; i++)
        squares += stk_square(stk_grey(pixels[i]) - stk_grey(pixels[i - SIDE]));
    glance.detail = sqrtf(squares / (SIDE * SIDE));
    return glance;
}

static float change(StkGlance a, StkGlance b)
{
    float colour = stk_rgb_difference(a.colour, b.colour) / (stk_brightest(a.colour) + 0.05F);
    float detail = fabsf(a.detail - b.detail) / (a.detail + 0.01F);
    return stk_max(colour, detail / 3); /* compression alone moves the detail by a tenth */
}

/* Each glance is compared with the first of its run, so that a slow drift ends the run too. */
bool stk_settling_add(StkSettling *settling, StkGlance glance)
{
    if (settling->run == 0 || change(settling->first, glance) > STEADY)
        *settling = (StkSettling){.first = glance};
    return ++settling->run >= STEADY_GLANCES;
}

bool stk_settling_is_upset(const StkSettling *settling, StkGlance glance)
{
    return change(settling->first, glance) > UPSET;
}

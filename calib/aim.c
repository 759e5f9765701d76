#include "calib/aim.h"

#include "vision/image/sampler.h"
#include "vision/image/statistics.h"

enum {
    MOST_BLOCKS = STK_MAX_LAYERS * STK_SLOTS,
    WIDTH = 32, /* of the sample of an end's middle */
    HEIGHT = 20,
    PIXELS = WIDTH * HEIGHT,
};

static const float MIDDLE = 0.85F; /* of an end: its rim is left out */

static const float LEAST_END_PIXELS = 16; /* below this, a glyph's strokes are under two pixels */
static const float MOST_ELEVATION = 50;   /* degrees; the ends shrink, and the layers hide them */
static const float MOST_OFF_CORNER = 20;  /* degrees; one side's ends are then 0.4 of their width */
static const float GROWN_LAYERS = 22;     /* a long game takes the tower this high */
static const float LEAST_BELOW = 0.5F;    /* layers of table under the foot */
static const float LEAST_ROOM = 2;        /* layers, however tall it is already */
static const float MOST_BLUR = 0.15F;     /* of an end's height: a stroke and the gap beside it */
static const float LEAST_BLUR_PIXELS = 4; /* less is what any sharp picture has */
static const float LEAST_BRIGHTNESS = 0.27F; /* noise and compression take the faint colours */
static const float MOST_GLARE = 0.4F;      /* on one side; pale plastic would be as pale on both */
static const float ONE_SIDED_GLARE = 0.2F; /* by which it exceeds the other side's */
static const float WASHED_OUT = 0.65F;     /* paler than any plastic */

static const char *const NAMES[STK_AIM_FAULT_COUNT] = {
    "no_tower",     "no_colour", "too_dark", "too_far", "too_steep",  "off_corner",
    "base_cut_off", "no_room",   "blurred",  "glare",   "few_blocks",
};

typedef enum {
    END_PIXELS,
    BLUR,
    BRIGHTNESS,
    GLARE,
    MEASURES,
} Measure;

const char *stk_aim_fault_name(StkAimFault fault)
{
    return NAMES[fault];
}

static float height_of(StkPatch end)
{
    return 2 * stk_length(end.down);
}

/* An edge's width is its contrast over its slope. This is in samples. */
static float edge_width(float grey[PIXELS])
{
    float slopes[PIXELS];
    int count = 0;
    for (int i = 0; i < PIXELS - WIDTH; i++)
        if (i % WIDTH < WIDTH - 1)
            slopes[count++] = hypotf(grey[i + 1] - grey[i], grey[i + WIDTH] - grey[i]);
    float contrast = stk_quantile(grey, PIXELS, 0.98F) - stk_quantile(grey, PIXELS, 0.1F);
    return contrast / (stk_quantile(slopes, count, 0.97F) + 1e-3F);
}

static void measure_end(const StkView *view, StkPatch end, float measures[MEASURES])
{
    StkRgb pixels[PIXELS];
    stk_sample(view, stk_patch_grown(end, MIDDLE), WIDTH, HEIGHT, pixels);
    float grey[PIXELS];
    float channels[3][PIXELS];
    for (int i = 0; i < PIXELS; i++) {
        grey[i] = stk_grey(pixels[i]);
        channels[0][i] = pixels[i].r;
        channels[1][i] = pixels[i].g;
        channels[2][i] = pixels[i].b;
    }
    measures[END_PIXELS] = height_of(end);
    measures[BLUR] = edge_width(grey) * MIDDLE / HEIGHT;
    measures[BRIGHTNESS] = 0;
    measures[GLARE] = 1;
    for (int c = 0; c < 3; c++) {
        float ink = stk_quantile(channels[c], PIXELS, 0.98F);
        float body = stk_quantile(channels[c], PIXELS, 0.2F);
        measures[BRIGHTNESS] = stk_max(measures[BRIGHTNESS], ink);
        measures[GLARE] = stk_min(measures[GLARE], body / (ink + 1e-3F));
    }
}

/* The median of each measure over the ends on one side. */
static void measure_side(const StkFrame *frame, const StkReading *reading, StkSide side,
                         float medians[MEASURES])
{
    StkView view = stk_view_of(frame);
    float values[MEASURES][MOST_BLOCKS];
    int count = 0;
    for (int layer = side != reading->first_side; layer < reading->tower.layers; layer += 2) {
        for (int slot = 0; slot < STK_SLOTS; slot++) {
            if (!reading->tower.slots[layer][slot].filled)
                continue;
            float measures[MEASURES];
            measure_end(&view, stk_quad_patch(&reading->ends[layer][slot]), measures);
            for (int k = 0; k < MEASURES; k++)
                values[k][count] = measures[k];
            count++;
        }
    }
    for (int k = 0; k < MEASURES; k++)
        medians[k] = stk_median(values[k], count);
}

/* How many more layers like `layer` fit into the picture, upwards (-1) or downwards (1). */
static float room_beyond(const StkFrame *frame, const StkReading *reading, int layer, float way)
{
    float room = INFINITY;
    for (int slot = 0; slot < STK_SLOTS; slot++) {
        StkPatch end = stk_quad_patch(&reading->ends[layer][slot]);
        float space = way < 0 ? end.centre.y : (float)frame->height - end.centre.y;
        room = stk_min(room, space / height_of(end) - 0.5F);
    }
    return room;
}

/* Gives at most one fault, since tilting for one edge of the picture takes from the other. */
static void judge_framing(StkAim *aim, int layers, float below)
{
    const float spare_above = aim->room - stk_max(GROWN_LAYERS - (float)layers, LEAST_ROOM);
    const float spare_below = below - LEAST_BELOW;
    aim->fits = spare_above + spare_below >= 0;
    aim->faults[STK_AIM_BASE_CUT_OFF] = spare_below < 0;
    aim->faults[STK_AIM_NO_ROOM] = spare_above < 0 && spare_below >= 0;
}

static void measure_tower(const StkFrame *frame, const StkReading *reading, StkAim *aim)
{
    float left[MEASURES];
    float right[MEASURES];
    measure_side(frame, reading, STK_LEFT, left);
    measure_side(frame, reading, STK_RIGHT, right);
    int layers = reading->tower.layers;
    aim->end_pixels = (left[END_PIXELS] + right[END_PIXELS]) / 2;
    aim->elevation = reading->elevation;
    aim->off_corner = reading->off_corner;
    aim->room = stk_max(room_beyond(frame, reading, layers - 1, -1), 0);
    aim->blur = stk_min(left[BLUR], right[BLUR]); /* a side seen at a slant always looks softer */
    aim->brightness = stk_min(left[BRIGHTNESS], right[BRIGHTNESS]);
    aim->glare_side = right[GLARE] > left[GLARE] ? STK_RIGHT : STK_LEFT;
    aim->glare = stk_max(left[GLARE], right[GLARE]);

    bool *faults = aim->faults;
    faults[STK_AIM_TOO_DARK] = aim->brightness < LEAST_BRIGHTNESS;
    faults[STK_AIM_TOO_FAR] = aim->end_pixels < LEAST_END_PIXELS;
    faults[STK_AIM_TOO_STEEP] = aim->elevation > MOST_ELEVATION;
    faults[STK_AIM_OFF_CORNER] = fabsf(aim->off_corner) > MOST_OFF_CORNER;
    judge_framing(aim, layers, room_beyond(frame, reading, 0, 1));
    faults[STK_AIM_BLURRED] =
        aim->blur > MOST_BLUR && aim->blur * aim->end_pixels > LEAST_BLUR_PIXELS;
    bool one_sided = fabsf(left[GLARE] - right[GLARE]) > ONE_SIDED_GLARE;
    faults[STK_AIM_GLARE] =
        aim->glare > (one_sided ? MOST_GLARE : WASHED_OUT) && !faults[STK_AIM_BLURRED];
}

static bool is_dark(const StkFrame *frame)
{
    StkView view = stk_view_of(frame);
    StkRgb pixels[PIXELS];
    stk_sample(&view, stk_box_patch(stk_frame_box(frame)), WIDTH, HEIGHT, pixels);
    float levels[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        levels[i] = stk_brightest(pixels[i]);
    return stk_quantile(levels, PIXELS, 0.98F) < LEAST_BRIGHTNESS;
}

static StkAimFault fault_of(StkReadStatus status)
{
    switch (status) {
    case STK_READ_NO_COLOUR:
        return STK_AIM_NO_COLOUR;
    case STK_READ_TOO_SMALL:
        return STK_AIM_TOO_FAR;
    case STK_READ_NOT_AT_CORNER:
        return STK_AIM_OFF_CORNER;
    case STK_READ_FROM_ABOVE:
        return STK_AIM_TOO_STEEP;
    default:
        return STK_AIM_NO_TOWER;
    }
}

StkAim stk_aim_unmeasured(StkReadStatus status)
{
    StkAim aim = {.status = status};
    aim.faults[fault_of(status)] = status != STK_READ_OK;
    return aim;
}

StkAim stk_aim_measure(const StkFrame *frame, StkReadStatus status, const StkReading *reading)
{
    bool no_layers = status == STK_READ_OK && reading->tower.layers == 0;
    StkAim aim = stk_aim_unmeasured(no_layers ? STK_READ_FROM_ABOVE : status);
    if (aim.status == STK_READ_OK)
        measure_tower(frame, reading, &aim);
    else
        aim.faults[STK_AIM_TOO_DARK] = is_dark(frame);
    return aim;
}

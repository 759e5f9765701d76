#include "vision/detect/lens.h"

static const struct {
    float focal_spread;  /* in its logarithm: lenses of 45 to 90 degrees lie within two of these */
    float aspect_spread; /* likewise, of a block's height against its width, between sets */
    float skew_spread;   /* cosine of the angle between layers and slots, in a tower that leans */
} LENS = {.focal_spread = 0.2F, .aspect_spread = 0.04F, .skew_spread = 0.04F};

enum {
    FOCAL_STEPS = 12 /* each way, of a fifth of its spread */
};

typedef struct {
    float x;
    float y;
    float z;
} Direction;

static float dot(Direction a, Direction b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Direction cross(Direction a, Direction b)
{
    return (Direction){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The way in which a tower's axis points, as seen from the camera. */
static Direction direction_of(StkLens lens, const StkCamera *camera, int axis)
{
    StkPoint flat = stk_subtract(camera->axes[axis], stk_scale(lens.middle, camera->depth[axis]));
    return (Direction){flat.x, flat.y, camera->depth[axis] * lens.focal};
}

static float skew_strain(Direction a, Direction b)
{
    return dot(a, b) / sqrtf(dot(a, a) * dot(b, b)) / LENS.skew_spread;
}

static float aspect_strain(Direction a, Direction b, float ratio)
{
    return logf(sqrtf(dot(a, a) / dot(b, b)) / ratio) / LENS.aspect_spread;
}

/* The first two are of the left side alone. */
void stk_lens_strains(StkLens lens, const StkCamera *camera, float strains[STK_LENS_STRAINS])
{
    Direction x = direction_of(lens, camera, 0);
    Direction y = direction_of(lens, camera, 1);
    Direction z = direction_of(lens, camera, 2);
    strains[0] = aspect_strain(z, y, STK_LAYER_HEIGHT);
    strains[1] = skew_strain(y, z);
    strains[2] = aspect_strain(x, y, 1);
    strains[3] = skew_strain(x, z);
    strains[4] = skew_strain(x, y);
}

static float cost_of(StkLens lens, const StkCamera *camera, int count)
{
    float strains[STK_LENS_STRAINS];
    stk_lens_strains(lens, camera, strains);
    float cost = 0;
    for (int i = 0; i < count; i++)
        cost += stk_square(strains[i]);
    return cost;
}

static StkLens fit_to_strains(StkLens usual, const StkCamera *camera, int count)
{
    StkLens best = usual;
    float least = INFINITY;
    for (int step = -FOCAL_STEPS; step <= FOCAL_STEPS; step++) {
        float deviation = (float)step / 5;
        StkLens lens = {usual.middle, usual.focal * expf(deviation * LENS.focal_spread)};
        float cost = stk_square(deviation) + cost_of(lens, camera, count);
        if (cost < least) {
            least = cost;
            best = lens;
        }
    }
    return best;
}

StkLens stk_usual_lens(const StkView *view)
{
    return (StkLens){stk_box_patch(stk_view_box(view)).centre, stk_usual_focal(view->frame)};
}

StkLens stk_lens_fit(StkLens usual, const StkCamera *camera)
{
    return fit_to_strains(usual, camera, STK_LENS_STRAINS);
}

float stk_lens_cost(StkLens usual, const StkCamera *camera)
{
    return cost_of(stk_lens_fit(usual, camera), camera, STK_LENS_STRAINS);
}

/* The picture's axes are two rows of a rotation, and the depth is the third. */
void stk_lens_add_perspective(StkLens lens, StkPoint at, StkCamera *camera)
{
    StkPoint *axes = camera->axes;
    Direction right = {axes[0].x, axes[1].x, axes[2].x / STK_LAYER_HEIGHT};
    Direction down = {axes[0].y, axes[1].y, axes[2].y / STK_LAYER_HEIGHT};
    Direction away = cross(right, down);
    float scale = -copysignf(1 / sqrtf(dot(right, right)), away.z) / lens.focal;
    const float depths[3] = {away.x, away.y, away.z * STK_LAYER_HEIGHT};
    for (int k = 0; k < 3; k++) {
        camera->depth[k] = depths[k] * scale;
        axes[k] = stk_add(axes[k], stk_scale(at, camera->depth[k]));
    }
}

/* The axis that runs along the side in view. */
static int known_axis(const StkLattice *lattice)
{
    return lattice->hidden[STK_RIGHT] ? 1 : 0;
}

static StkCamera as_left_side(const StkLattice *lattice)
{
    StkCamera side = lattice->camera;
    side.axes[1] = side.axes[known_axis(lattice)];
    side.depth[1] = side.depth[known_axis(lattice)];
    return side;
}

void stk_lattice_add_depth(StkLattice *lattice, const StkView *view)
{
    const StkCamera side = as_left_side(lattice);
    stk_lattice_complete(lattice, fit_to_strains(stk_usual_lens(view), &side, 2));
}

void stk_lattice_complete(StkLattice *lattice, StkLens lens)
{
    StkCamera *camera = &lattice->camera;
    const StkCamera side = as_left_side(lattice);
    Direction y = direction_of(lens, &side, 1);
    Direction out = cross(y, direction_of(lens, &side, 2));
    float scale = -copysignf(sqrtf(dot(y, y) / dot(out, out)), out.z);
    float depth = out.z * scale / lens.focal;
    StkPoint axis =
        stk_add(stk_scale((StkPoint){out.x, out.y}, scale), stk_scale(lens.middle, depth));

    /* The plane of the ends stays where it is in the picture. */
    int unknown = 1 - known_axis(lattice);
    float constant = 1 + STK_HALF_LENGTH * (camera->depth[unknown] - depth);
    camera->origin = stk_add(camera->origin,
                             stk_scale(stk_subtract(camera->axes[unknown], axis), STK_HALF_LENGTH));
    camera->axes[unknown] = axis;
    camera->depth[unknown] = depth;
    camera->origin = stk_scale(camera->origin, 1 / constant);
    for (int k = 0; k < 3; k++) {
        camera->axes[k] = stk_scale(camera->axes[k], 1 / constant);
        camera->depth[k] /= constant;
    }
}

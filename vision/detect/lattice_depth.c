#include "vision/detect/lattice_depth.h"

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

/* The way in which a tower's axis points, as seen from the camera. */
static Direction direction_of(const StkCamera *camera, int axis, StkPoint middle, float focal)
{
    StkPoint flat = stk_subtract(camera->axes[axis], stk_scale(middle, camera->depth[axis]));
    return (Direction){flat.x, flat.y, camera->depth[axis] * focal};
}

/* The focal length under which the side's two axes best make a block's end. */
static float fit_focal(const StkCamera *camera, StkPoint middle, float usual)
{
    float best = usual;
    float least = INFINITY;
    for (int step = -FOCAL_STEPS; step <= FOCAL_STEPS; step++) {
        float deviation = (float)step / 5;
        float focal = usual * expf(deviation * LENS.focal_spread);
        Direction y = direction_of(camera, 1, middle, focal);
        Direction z = direction_of(camera, 2, middle, focal);
        float aspect = logf(sqrtf(dot(z, z) / dot(y, y)) / STK_LAYER_HEIGHT);
        float skew = dot(y, z) / sqrtf(dot(y, y) * dot(z, z));
        float cost = stk_square(deviation) + stk_square(aspect / LENS.aspect_spread) +
                     stk_square(skew / LENS.skew_spread);
        if (cost < least) {
            least = cost;
            best = focal;
        }
    }
    return best;
}

void stk_lattice_add_depth(StkLattice *lattice, const StkView *view)
{
    StkCamera *camera = &lattice->camera;
    int known = lattice->hidden[STK_RIGHT] ? 1 : 0; /* the axis that runs along the side in view */
    StkCamera side = *camera;
    side.axes[1] = camera->axes[known];
    side.depth[1] = camera->depth[known];
    StkPoint middle = stk_box_patch(stk_view_box(view)).centre;
    float focal = fit_focal(&side, middle, stk_usual_focal(view->frame));
    Direction y = direction_of(&side, 1, middle, focal);
    Direction z = direction_of(&side, 2, middle, focal);
    Direction out = {y.y * z.z - y.z * z.y, y.z * z.x - y.x * z.z, y.x * z.y - y.y * z.x};
    float scale = -copysignf(sqrtf(dot(y, y) / dot(out, out)), out.z);
    float depth = out.z * scale / focal;
    StkPoint axis = stk_add(stk_scale((StkPoint){out.x, out.y}, scale), stk_scale(middle, depth));

    /* The plane of the ends stays where it is in the picture. */
    int unknown = 1 - known;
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

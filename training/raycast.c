#include "training/raycast.h"

#include <math.h>
#include <stdbool.h>

enum {
    LENGTH,
    WIDTH,
    HEIGHT
};
enum {
    SHADOW_SIZE = 256
};

static const float FAR = 1e9F;
static const float SUN_DISTANCE = 2000;
static const float SHADOW_SPAN = 480; /* mm that the shadow map covers: a tall tower */
static const float SHADOW_BIAS = 4;

typedef struct {
    float eye[3];
    float axes[3][3];
    float focal;
    float principal[2];
} View;

/* A ray in a block's own coordinates. */
typedef struct {
    float origin[3];
    float direction[3];
} Ray;

typedef struct {
    float point[3]; /* in the block's coordinates */
    int axis;       /* the normal lies along this axis, */
    float sign;     /* this way */
    float recess;   /* 0 outside a pocket, 1 at its back */
} Surface;

static float dot(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static float least(float a, float b)
{
    return a < b ? a : b;
}

static float most(float a, float b)
{
    return a > b ? a : b;
}

static float clamp(float value, float low, float high)
{
    return least(most(value, low), high);
}

static void to_world(const RaycastBlock *block, const float local[3], float world[3])
{
    for (int k = 0; k < 3; k++)
        world[k] = block->centre[k] + local[0] * block->axes[0][k] + local[1] * block->axes[1][k] +
                   local[2] * block->axes[2][k];
}

/* Gives x, y and depth. */
static void project(const View *view, const float world[3], float pixel[3])
{
    float offset[3] = {world[0] - view->eye[0], world[1] - view->eye[1], world[2] - view->eye[2]};
    pixel[2] = most(dot(offset, view->axes[2]), 1);
    for (int k = 0; k < 2; k++)
        pixel[k] = view->principal[k] + view->focal * dot(offset, view->axes[k]) / pixel[2];
}

static Ray ray_through(const View *view, const RaycastBlock *block, int x, int y)
{
    float right = ((float)x - view->principal[0]) / view->focal;
    float down = ((float)y - view->principal[1]) / view->focal;
    float origin[3];
    float direction[3];
    for (int k = 0; k < 3; k++) {
        origin[k] = view->eye[k] - block->centre[k];
        direction[k] = right * view->axes[0][k] + down * view->axes[1][k] + view->axes[2][k];
    }
    Ray ray;
    for (int k = 0; k < 3; k++) {
        ray.origin[k] = dot(origin, block->axes[k]);
        ray.direction[k] = dot(direction, block->axes[k]) + 1e-9F;
    }
    return ray;
}

static void rasterise_row(Ray ray, const float step[3], const float half[3], int count, int16_t id,
                          float *restrict depth, int16_t *restrict owner)
{
    for (int x = 0; x < count; x++) {
        float enter = 0;
        float leave = FAR;
        for (int k = 0; k < 3; k++) {
            float inverse = 1 / (ray.direction[k] + step[k] * (float)x);
            float a = (-half[k] - ray.origin[k]) * inverse;
            float b = (half[k] - ray.origin[k]) * inverse;
            enter = most(enter, least(a, b));
            leave = least(leave, most(a, b));
        }
        bool nearest = enter < least(leave, depth[x]);
        depth[x] = nearest ? enter : depth[x];
        owner[x] = (int16_t)(nearest ? id : owner[x]);
    }
}

static void rasterise(const View *view, const float half[3], const RaycastBlock *blocks, int count,
                      const RaycastCanvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        canvas->depth[i] = FAR;
        canvas->owner[i] = -1;
    }
    for (int b = 0; b < count; b++) {
        float low[2] = {FAR, FAR};
        float high[2] = {-FAR, -FAR};
        float step[3];
        for (int corner = 0; corner < 8; corner++) {
            float local[3];
            float world[3];
            float pixel[3];
            for (int k = 0; k < 3; k++)
                local[k] = corner >> k & 1 ? half[k] : -half[k];
            to_world(&blocks[b], local, world);
            project(view, world, pixel);
            for (int k = 0; k < 2; k++) {
                low[k] = least(low[k], pixel[k]);
                high[k] = most(high[k], pixel[k] + 1);
            }
        }
        for (int k = 0; k < 3; k++)
            step[k] = dot(view->axes[0], blocks[b].axes[k]) / view->focal;
        int left = (int)clamp(low[0], 0, (float)canvas->width);
        int right = (int)clamp(high[0], 0, (float)canvas->width);
        int bottom = (int)clamp(high[1], 0, (float)canvas->height);
        for (int y = (int)most(low[1], 0); y < bottom; y++) {
            int start = y * canvas->width + left;
            rasterise_row(ray_through(view, &blocks[b], left, y), step, half, right - left,
                          (int16_t)(2 * b), &canvas->depth[start], &canvas->owner[start]);
        }
    }
}

/* Follows a ray that entered a long side to the pocket's wall. */
static void enter_pocket(const RaycastScene *scene, const Ray *ray, Surface *surface)
{
    const float *half = scene->half_size;
    float wall[3] = {copysignf(half[LENGTH] - 1.5F * scene->rim, ray->direction[LENGTH]),
                     surface->sign * (half[WIDTH] - scene->pocket_depth),
                     copysignf(half[HEIGHT] - scene->rim, ray->direction[HEIGHT])};
    if (fabsf(surface->point[LENGTH]) > fabsf(wall[LENGTH]) ||
        fabsf(surface->point[HEIGHT]) > fabsf(wall[HEIGHT]))
        return;
    float travel = FAR;
    for (int k = 0; k < 3; k++) {
        float distance = (wall[k] - surface->point[k]) / ray->direction[k];
        if (distance < travel) {
            travel = distance;
            surface->axis = k;
        }
    }
    for (int k = 0; k < 3; k++)
        surface->point[k] += travel * ray->direction[k];
    surface->sign = -copysignf(1, ray->direction[surface->axis]);
    surface->recess = 0.35F + 0.65F * fabsf(travel * ray->direction[WIDTH]) / scene->pocket_depth;
}

static Surface surface_at(const RaycastScene *scene, const Ray *ray, float depth)
{
    Surface surface = {0};
    float outermost = -FAR;
    for (int k = 0; k < 3; k++) {
        surface.point[k] = ray->origin[k] + depth * ray->direction[k];
        float outside = fabsf(surface.point[k]) - scene->half_size[k];
        if (outside > outermost) {
            outermost = outside;
            surface.axis = k;
        }
    }
    surface.sign = copysignf(1, surface.point[surface.axis]);
    if (surface.axis == WIDTH && scene->pocket_depth > 0)
        enter_pocket(scene, ray, &surface);
    return surface;
}

static float ink_at(const RaycastScene *scene, const RaycastBlock *block, const Surface *surface,
                    const uint8_t *prints)
{
    float across = surface->sign * surface->point[WIDTH] / scene->half_size[WIDTH];
    float down = -surface->point[HEIGHT] / scene->half_size[HEIGHT];
    float x = (0.5F + across / 2 + block->print_shift[0]) * RAYCAST_PRINT_WIDTH - 0.5F;
    float y = (0.5F + down / 2 + block->print_shift[1]) * RAYCAST_PRINT_HEIGHT - 0.5F;
    x = clamp(x, 0, RAYCAST_PRINT_WIDTH - 1.01F);
    y = clamp(y, 0, RAYCAST_PRINT_HEIGHT - 1.01F);
    int at = ((int)block->print * RAYCAST_PRINT_HEIGHT + (int)y) * RAYCAST_PRINT_WIDTH + (int)x;
    const uint8_t *upper = &prints[at];
    const uint8_t *lower = upper + RAYCAST_PRINT_WIDTH;
    x -= floorf(x);
    y -= floorf(y);
    float ink = ((float)upper[0] * (1 - x) + (float)upper[1] * x) * (1 - y) +
                ((float)lower[0] * (1 - x) + (float)lower[1] * x) * y;
    ink -= RAYCAST_BARE;
    return ink / (ink < 0 ? RAYCAST_BARE : 255 - RAYCAST_BARE) * block->ink_cover;
}

/* Rounded edges catch the light where they face up, and lose it elsewhere. */
static float bevel_shine(const RaycastScene *scene, const RaycastBlock *block,
                         const Surface *surface)
{
    for (int k = 0; k < 3 && surface->recess == 0; k++) {
        if (k == surface->axis || scene->half_size[k] - fabsf(surface->point[k]) > scene->bevel)
            continue;
        float facing =
            copysignf(1, surface->point[k]) * dot(block->axes[k], scene->light_directions[0]);
        return scene->bevel_shine * (facing - 0.25F);
    }
    return 0;
}

static float sunlight(const RaycastScene *scene, const View *sun, const float *shadow_map,
                      const float world[3])
{
    float pixel[3];
    project(sun, world, pixel);
    int x = (int)clamp(pixel[0], 0, SHADOW_SIZE - 1.01F);
    int y = (int)clamp(pixel[1], 0, SHADOW_SIZE - 1.01F);
    float shaded = 0;
    for (int dy = 0; dy < 2; dy++)
        for (int dx = 0; dx < 2; dx++)
            if (shadow_map[(y + dy) * SHADOW_SIZE + x + dx] < pixel[2] - SHADOW_BIAS)
                shaded += most(1 - fabsf(pixel[0] - (float)(x + dx)), 0) *
                          most(1 - fabsf(pixel[1] - (float)(y + dy)), 0);
    return 1 - scene->shadow * shaded;
}

static void shade(const RaycastScene *scene, const RaycastBlock *block, const Surface *surface,
                  const float world[3], float ink, float sun, float rgb[3])
{
    const float *normal = block->axes[surface->axis];
    float inward = scene->half_size[LENGTH] - most(fabsf(world[0]), fabsf(world[1]));
    float inside = world[2] < scene->top ? clamp(inward / 22, 0, 1) * scene->inner_shade : 0;
    float open = (1 - inside) * (1 - scene->pocket_shade * surface->recess);
    float key = most(surface->sign * dot(normal, scene->light_directions[0]), 0) * sun;
    float fill = most(surface->sign * dot(normal, scene->light_directions[1]), 0);
    float sky = 1 + 0.3F * surface->sign * normal[2];
    float glare = most(surface->sign * dot(normal, scene->glare_direction), 0);
    float edge = bevel_shine(scene, block, surface);
    float veil = surface->recess > 0 ? 0 : scene->glare * glare * glare * open;
    veil += 0.12F * most(edge, 0);
    for (int c = 0; c < 3; c++) {
        float albedo = block->albedo[c] * (1 - fabsf(ink)) + scene->ink[c] * most(ink, 0);
        float light = scene->ambient[c] * sky + scene->light_colours[0][c] * key +
                      scene->light_colours[1][c] * fill;
        /* What light reaches a hollow has bounced off the block, and taken its colour. */
        float bounced = (1 - open) * 0.55F * block->albedo[c];
        rgb[c] = albedo * light * (open + bounced) * (1 + 0.5F * edge) + veil;
    }
}

static View sun_view(const RaycastScene *scene)
{
    const float *to_sun = scene->light_directions[0];
    float level = most(hypotf(to_sun[0], to_sun[1]), 1e-3F);
    float x = to_sun[0] / level;
    float y = to_sun[1] / level;
    return (View){
        .eye = {to_sun[0] * SUN_DISTANCE, to_sun[1] * SUN_DISTANCE,
                to_sun[2] * SUN_DISTANCE + scene->top / 2},
        .axes = {{-y, x, 0},
                 {x * to_sun[2], y * to_sun[2], -level},
                 {-to_sun[0], -to_sun[1], -to_sun[2]}},
        .focal = SUN_DISTANCE * SHADOW_SIZE / SHADOW_SPAN,
        .principal = {SHADOW_SIZE / 2.0F, SHADOW_SIZE / 2.0F},
    };
}

void raycast_draw(const RaycastScene *scene, const RaycastBlock *blocks, int count,
                  const uint8_t *prints, const RaycastCanvas *canvas)
{
    float shadow_map[SHADOW_SIZE * SHADOW_SIZE];
    int16_t shadow_owner[SHADOW_SIZE * SHADOW_SIZE];
    View sun = sun_view(scene);
    rasterise(&sun, scene->half_size, blocks, count,
              &(RaycastCanvas){SHADOW_SIZE, SHADOW_SIZE, 0, shadow_owner, shadow_map});

    View view = {.focal = scene->focal, .principal = {scene->principal[0], scene->principal[1]}};
    for (int k = 0; k < 9; k++) {
        view.eye[k % 3] = scene->eye[k % 3];
        view.axes[k / 3][k % 3] = scene->axes[k / 3][k % 3];
    }
    rasterise(&view, scene->half_size, blocks, count, canvas);

    for (long i = 0; i < (long)canvas->width * canvas->height; i++) {
        if (canvas->owner[i] < 0)
            continue;
        const RaycastBlock *block = &blocks[canvas->owner[i] / 2];
        Ray ray = ray_through(&view, block, (int)(i % canvas->width), (int)(i / canvas->width));
        Surface surface = surface_at(scene, &ray, canvas->depth[i]);
        bool printed = surface.axis == LENGTH && surface.recess == 0;
        float world[3];
        to_world(block, surface.point, world);
        shade(scene, block, &surface, world, printed ? ink_at(scene, block, &surface, prints) : 0,
              sunlight(scene, &sun, shadow_map, world), &canvas->rgb[3 * i]);
        if (printed)
            canvas->owner[i]++;
    }
}

#include "vision/detect/lattice.h"

#include <string.h>

static const float HALF_LENGTH = 1.5F;   /* of a block, in widths */
static const float LAYER_HEIGHT = 0.63F; /* in widths; used for angles only */

StkPoint stk_camera_project(const StkCamera *camera, float x, float y, float z)
{
    StkPatch plane = {camera->origin, camera->axes[0], camera->axes[1]};
    StkPoint flat = stk_add(stk_patch_point(plane, x, y), stk_scale(camera->axes[2], z));
    float depth = 1 + camera->depth[0] * x + camera->depth[1] * y + camera->depth[2] * z;
    return stk_scale(flat, 1 / stk_max(depth, 0.05F));
}

StkSide stk_lattice_side(const StkLattice *lattice, int layer)
{
    return (StkSide)(((int)lattice->first_side + layer) & 1);
}

static StkPoint layer_shift(const StkLattice *lattice, int layer)
{
    return lattice->shifts[stk_clamp_int(layer, 0, STK_MAX_LAYERS - 1)];
}

/* A point of a layer's visible ends: `right` of their middle, `out` of the side, and `up`. */
static StkPoint on_side(const StkLattice *lattice, int layer, float right, float out, float up)
{
    StkPoint at = stk_lattice_side(lattice, layer) == STK_LEFT
                      ? (StkPoint){HALF_LENGTH + out, right}
                      : (StkPoint){-right, HALF_LENGTH + out};
    at = stk_add(at, layer_shift(lattice, layer));
    return stk_camera_project(&lattice->camera, at.x, at.y, (float)layer + up);
}

static float slot_position(const StkLattice *lattice, int layer, int slot)
{
    return (float)(lattice->reversed[stk_lattice_side(lattice, layer)] ? 1 - slot : slot - 1);
}

StkPatch stk_lattice_end(const StkLattice *lattice, int layer, int slot, float slide)
{
    float right = slot_position(lattice, layer, slot);
    StkPoint across = stk_subtract(on_side(lattice, layer, right + 0.5F, slide, 0),
                                   on_side(lattice, layer, right - 0.5F, slide, 0));
    StkPoint down = stk_subtract(on_side(lattice, layer, right, slide, -0.5F),
                                 on_side(lattice, layer, right, slide, 0.5F));
    return (StkPatch){on_side(lattice, layer, right, slide, 0), stk_scale(across, 0.5F),
                      stk_scale(down, 0.5F)};
}

StkPoint stk_lattice_slide_way(const StkLattice *lattice, int layer, int slot)
{
    float right = slot_position(lattice, layer, slot);
    return stk_subtract(on_side(lattice, layer, right, 0.5F, 0),
                        on_side(lattice, layer, right, -0.5F, 0));
}

float stk_lattice_yardstick(const StkLattice *lattice, int layer, int slot)
{
    StkPoint across = stk_lattice_end(lattice, layer, slot, 0).across;
    return 0.62F *
           hypotf(2 * stk_length(across), stk_length(stk_lattice_slide_way(lattice, layer, slot)));
}

StkMisfit stk_lattice_misfit(const StkLattice *lattice, int layer, int slot, StkPatch seen)
{
    StkPatch end = stk_lattice_end(lattice, layer, slot, 0);
    StkPoint way = stk_lattice_slide_way(lattice, layer, slot);
    StkPoint offset = stk_subtract(seen.centre, end.centre);
    float size = stk_lattice_yardstick(lattice, layer, slot);
    /* Seen end on, a slide moves nothing; the second term keeps it finite there. */
    float slide = stk_dot(offset, way) / (stk_dot(way, way) + stk_square(0.1F * size));
    return (StkMisfit){
        .slide = slide,
        .stray = stk_distance(offset, stk_scale(way, slide)) / size,
        .warp = (stk_distance(seen.across, end.across) + stk_distance(seen.down, end.down)) / size,
    };
}

void stk_lattice_rebase(StkLattice *lattice, int layer)
{
    StkCamera *camera = &lattice->camera;
    float scale = 1 / (1 + camera->depth[2] * (float)layer);
    camera->origin = stk_add(camera->origin, stk_scale(camera->axes[2], (float)layer));
    camera->origin = stk_scale(camera->origin, scale);
    for (int k = 0; k < 3; k++) {
        camera->axes[k] = stk_scale(camera->axes[k], scale);
        camera->depth[k] *= scale;
    }
    StkPoint shifts[STK_MAX_LAYERS];
    for (int i = 0; i < STK_MAX_LAYERS; i++)
        shifts[i] = layer_shift(lattice, i + layer);
    memcpy(lattice->shifts, shifts, sizeof shifts);
    lattice->first_side = stk_lattice_side(lattice, layer);
}

StkQuad stk_lattice_section(const StkLattice *lattice, float z)
{
    static const StkPoint corners[4] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    StkQuad section;
    for (int i = 0; i < 4; i++) {
        StkPoint at = stk_add(stk_scale(corners[i], HALF_LENGTH), layer_shift(lattice, (int)z));
        section.corners[i] = stk_camera_project(&lattice->camera, at.x, at.y, z);
    }
    return section;
}

/* The picture's unit steps along x and y at height z, as (rightwards, downwards) on the tower. */
static StkPatch level_axes(const StkLattice *lattice, float z, float *layer_pixels)
{
    StkPoint middle = stk_camera_project(&lattice->camera, 0, 0, z);
    StkPoint down = stk_subtract(middle, stk_camera_project(&lattice->camera, 0, 0, z + 1));
    *layer_pixels = stk_length(down);
    down = stk_scale(down, 1 / *layer_pixels);
    StkPatch upright = {middle, {down.y, -down.x}, down};
    return (StkPatch){
        .across = stk_patch_locate(upright, stk_camera_project(&lattice->camera, 1, 0, z)),
        .down = stk_patch_locate(upright, stk_camera_project(&lattice->camera, 0, 1, z))};
}

float stk_lattice_width(const StkLattice *lattice, float z)
{
    float layer_pixels;
    StkPatch axes = level_axes(lattice, z, &layer_pixels);
    return hypotf(axes.across.x, axes.down.x);
}

float stk_lattice_elevation(const StkLattice *lattice, float z)
{
    float layer_pixels;
    StkPatch axes = level_axes(lattice, z, &layer_pixels);
    float sine = copysignf(hypotf(axes.across.y, axes.down.y), axes.across.y + axes.down.y);
    return atan2f(sine, layer_pixels / LAYER_HEIGHT) * 180 / STK_PI;
}

float stk_lattice_off_corner(const StkLattice *lattice, float z)
{
    float layer_pixels;
    StkPatch axes = level_axes(lattice, z, &layer_pixels);
    return atan2f(-axes.across.x, axes.down.x) * 180 / STK_PI - 45;
}

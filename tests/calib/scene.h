/* A sample photo with its truth, which a test may relight or spoil. */
#ifndef STACKO_TESTS_CALIB_SCENE_H
#define STACKO_TESTS_CALIB_SCENE_H

#include "calib/calibration.h"
#include "pipelines/photo/photo.h"
#include "tests/support/suite.h"

typedef struct {
    StkFrame frame;
    uint8_t *pixels;
    StkTower truth;
} Scene;

/* Of a reading's blocks, against the truth. */
typedef struct {
    int colours;
    int right;
    int sure; /* and right */
    int sure_wrong;
} Score;

/* `name` is a sample without its extension. */
Scene *scene_load(const char *name);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Within `box`, makes each channel `gains` times itself plus `veil`. An empty box is all of it. */
void scene_paint(Scene *scene, StkBox box, StkRgb gains, StkRgb veil);

/* Multiplies the light, in linear terms. */
void scene_tint(Scene *scene, StkRgb light);

/* Keeps the rows from `top` to `bottom`. */
void scene_crop(Scene *scene, int top, int bottom);

/* Averages over `size` by `size` pixels; with `shrink`, each such square becomes one pixel. */
void scene_average(Scene *scene, int size, bool shrink);

/* `labels` and `profile` may be NULL. */
bool scene_calibrate(const Scene *scene, const StkTower *labels, StkCalibration *result,
                     GError **error);
bool scene_calibrate_for(const Scene *scene, const StkCalibrationRequest *request,
                         StkCalibration *result, GError **error);
Score scene_read(const Scene *scene, const StkProfile *profile);

/* Checks the error's code, and that its message holds `words`; then clears it. */
void expect_error(GError **error, StkCalibError code, const char *words);

#endif

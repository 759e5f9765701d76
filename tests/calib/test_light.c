/* Calibrating for the light. */
#include "tests/calib/scene.h"

static const StkRgb BLUE_LED = {0.015F, 0.06F, 2};

static void a_profile_reads_a_tower_that_the_defaults_do_not(void)
{
    g_autoptr(Scene) first = scene_load("tower-2");
    g_autoptr(Scene) later = scene_load("tower-1");
    scene_tint(first, BLUE_LED);
    scene_tint(later, BLUE_LED);
    StkCalibration result;
    CU_ASSERT_FATAL(scene_calibrate(first, NULL, &result, NULL));
    Score with = scene_read(later, &result.profile);
    Score without = scene_read(later, NULL);
    CU_ASSERT(with.right >= 42 && with.sure >= 36 && with.sure_wrong == 0);
    CU_ASSERT(without.sure < 10 && without.sure_wrong == 0);
}

static void a_stale_profile_does_no_worse_than_none(void)
{
    g_autoptr(Scene) then = scene_load("tower-2");
    g_autoptr(Scene) now = scene_load("tower-3");
    scene_tint(then, BLUE_LED);
    scene_tint(now, (StkRgb){1, 0.6F, 0.25F});
    StkCalibration result;
    CU_ASSERT_FATAL(scene_calibrate(then, NULL, &result, NULL));
    Score without = scene_read(now, NULL);
    const StkProfile *stale[] = {&result.profile, &(StkProfile){.has_palette = true}};
    for (size_t i = 0; i < G_N_ELEMENTS(stale); i++) {
        Score with = scene_read(now, stale[i]);
        CU_ASSERT(with.right >= without.right && with.sure >= without.sure && with.sure_wrong == 0);
    }
}

static void the_closest_pair_is_named(void)
{
    g_autoptr(Scene) indigo = scene_load("tower-3");
    StkCalibration result;
    CU_ASSERT_FATAL(scene_calibrate(indigo, NULL, &result, NULL));
    CU_ASSERT(result.closest.pair[0] == STK_BLUE && result.closest.pair[1] == STK_PURPLE);
    CU_ASSERT(result.grade != STK_SEPARATE_POORLY && result.blocks == 45);
}

static void colours_that_are_read_for_certain_do_not_separate_poorly(void)
{
    g_autoptr(Scene) glaring = scene_load("tower-1");
    StkCalibration result;
    CU_ASSERT_FATAL(scene_calibrate(glaring, NULL, &result, NULL));
    CU_ASSERT_EQUAL(result.grade, STK_SEPARATE_ENOUGH);
}

static void a_colour_missing_from_view_is_named(void)
{
    g_autoptr(Scene) scene = scene_load("copy-1");
    StkReading reading;
    CU_ASSERT_FATAL(stk_read_tower(&scene->frame, NULL, &reading) == STK_READ_OK);
    /* The set's one Wild is in layer 4. */
    scene_crop(scene, 0, (int)reading.ends[3][1].corners[0].y - 10);
    g_autoptr(GError) error = NULL;
    StkCalibration result;
    scene_calibrate(scene, NULL, &result, &error);
    expect_error(&error, STK_CALIB_ERROR_COLOUR_MISSING, "no purple block");
}

static void a_frame_with_no_tower_is_passed_over(void)
{
    g_autoptr(Scene) scene = scene_load("tower-3");
    g_autoptr(Scene) wall = scene_load("tower-3");
    scene_crop(wall, 0, 170);
    g_autoptr(StkCalibrator) calibrator = stk_calibrator_new(&(StkCalibrationRequest){0});
    g_autoptr(GError) error = NULL;
    StkCalibration result;
    CU_ASSERT(stk_calibrator_add(calibrator, &wall->frame));
    stk_calibrator_finish(calibrator, &result, &error);
    expect_error(&error, STK_CALIB_ERROR_NO_TOWER, "no tower");
    stk_calibrator_add(calibrator, &scene->frame);
    stk_calibrator_add(calibrator, &scene->frame);
    CU_ASSERT(stk_calibrator_finish(calibrator, &result, NULL) && result.frames == 2);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_profile_reads_a_tower_that_the_defaults_do_not),
        TEST(a_stale_profile_does_no_worse_than_none),
        TEST(the_closest_pair_is_named),
        TEST(colours_that_are_read_for_certain_do_not_separate_poorly),
        TEST(a_colour_missing_from_view_is_named),
        TEST(a_frame_with_no_tower_is_passed_over),
    };
    return RUN_SUITE(cases);
}

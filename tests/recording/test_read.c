/* `stacko read`, on the samples and on what has no tower to read. */
#include <jansson.h>
#include <string.h>

#include "pipelines/photo/photo.h"
#include "tests/cli/program.h"
#include "tests/pipelines/studio.h"

static bool same_field(const json_t *a, const json_t *b, const char *key)
{
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

/* Whether the last run printed the tower of a sample's truth file. */
static bool printed_tower_of(const char *truth_path)
{
    json_auto_t *truth = json_load_file(truth_path, 0, NULL);
    json_auto_t *printed = json_loads(output, 0, NULL);
    const json_t *wanted = json_object_get(truth, "tower");
    const json_t *read = json_object_get(printed, "tower");
    bool same = json_array_size(wanted) > 0 && json_array_size(read) == json_array_size(wanted);
    for (size_t i = 0; same && i < STK_SLOTS * json_array_size(wanted); i++) {
        const json_t *a = json_array_get(json_array_get(wanted, i / STK_SLOTS), i % STK_SLOTS);
        const json_t *b = json_array_get(json_array_get(read, i / STK_SLOTS), i % STK_SLOTS);
        bool sure = json_is_true(json_object_get(b, "sure"));
        same = json_is_null(a) ? json_is_null(b)
                               : same_field(a, b, "colour") && (!sure || same_field(a, b, "face"));
    }
    return same;
}

static void a_photo_gives_its_tower_an_overlay_and_the_stages(void)
{
    CU_ASSERT_EQUAL(stacko("read tower.jpg --json --annotate marked.png --debug why"), 0);
    CU_ASSERT_TRUE(printed_tower_of(SAMPLES_DIR "/tower-3.json"));
    EXPECT(complaint, "");

    g_autoptr(StkPhoto) plain = stk_photo_load("tower.jpg", NULL);
    g_autoptr(StkPhoto) marked = stk_photo_load("marked.png", NULL);
    CU_ASSERT_FATAL(plain && marked && marked->frame.width == plain->frame.width);
    size_t row = (size_t)plain->frame.components[0].stride;
    const guint8 *before = plain->frame.components[0].data;
    const guint8 *after = marked->frame.components[0].data;
    CU_ASSERT_EQUAL(memcmp(before, after, 3 * (size_t)plain->frame.width), 0);
    CU_ASSERT_NOT_EQUAL(memcmp(before, after, row * (size_t)(plain->frame.height - 1)), 0);

    g_autoptr(GDir) stages = g_dir_open("why", 0, NULL);
    int pictures = 0;
    for (const char *name = g_dir_read_name(stages); name; name = g_dir_read_name(stages))
        pictures += g_regex_match_simple("^000[1-9]-.+\\.png$", name, 0, 0);
    CU_ASSERT_TRUE(pictures >= 2);
    CU_ASSERT_TRUE(
        g_regex_match_simple("^stage .*\n\\S+ +[1-9]", text_of("why/timings.txt"), 0, 0));
}

static void a_video_gives_its_first_tower_and_says_so(void)
{
    ffmpeg("-t 0.5 -i game.mp4 -c copy opening.mp4");
    CU_ASSERT_EQUAL(stacko("read opening.mp4 --json"), 0);
    CU_ASSERT_TRUE(printed_tower_of(SAMPLES_DIR "/short.json"));
    CU_ASSERT_PTR_NOT_NULL(strstr(complaint, "is a video"));
}

static void each_fault_has_its_own_line(void)
{
    ffmpeg("-i tower.jpg -vf hue=s=0 grey.jpg -vf scale=-2:100 tiny.jpg -vf crop=500:400:0:0 "
           "wall.jpg");
    expect_failure("read grey.jpg", 1, "no colour");
    expect_failure("read tiny.jpg", 1, "too small");
    expect_failure("read wall.jpg --annotate none.png", 1, "no tower");
    expect_failure("read missing.jpg", 1, "missing.jpg: no such file");
    CU_ASSERT_FALSE(g_file_test("none.png", G_FILE_TEST_EXISTS) || has_leftovers());
}

static void wrong_usage_is_refused_before_any_work(void)
{
    expect_failure("read", 2, "one photo");
    expect_failure("read tower.jpg tower.jpg", 2, "one photo");
    expect_failure("read tower.jpg --annotate ./tower.jpg", 2, "would overwrite");
    expect_failure("read tower.jpg --annotate no/such/folder.png", 1, "cannot write");
    expect_failure("read tower.jpg --debug card.ppm", 1, "cannot use the folder");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_photo_gives_its_tower_an_overlay_and_the_stages),
        TEST(a_video_gives_its_first_tower_and_says_so),
        TEST(each_fault_has_its_own_line),
        TEST(wrong_usage_is_refused_before_any_work),
    };
    studio_open();
    return RUN_SUITE(cases);
}

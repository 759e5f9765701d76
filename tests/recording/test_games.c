/* Whole games, from the video to the winner, scored against the renderer's truth. */
#include <glib.h>
#include <jansson.h>
#include <math.h>

#include "tests/cli/program.h"
#include "tests/support/suite.h"

static const double MOVE_SECONDS = 1.5;
static const double FALL_SECONDS = 1;

static bool agree(const json_t *said, const json_t *truth, const char *key)
{
    return json_equal(json_object_get(said, key), json_object_get(truth, key));
}

static double time_apart(const json_t *said, const json_t *truth)
{
    return fabs(json_number_value(json_object_get(said, "time")) -
                json_number_value(json_object_get(truth, "time")));
}

static void assert_move(const json_t *said, const json_t *truth, bool ends_in_view)
{
    static const char *const KEYS[] = {"player", "face", "from", "to", "two_hands"};
    CU_ASSERT(time_apart(said, truth) < MOVE_SECONDS);
    CU_ASSERT(agree(said, truth, "colour"));
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS) && ends_in_view; i++)
        CU_ASSERT(agree(said, truth, KEYS[i]));
    const char *verdict = json_string_value(json_object_get(said, "verdict"));
    bool legal = json_is_true(json_object_get(truth, "legal"));
    CU_ASSERT(g_strcmp0(verdict, legal ? "legal" : "illegal") == 0 ||
              (!ends_in_view && g_strcmp0(verdict, "unsure") == 0));
}

/* Returns the share of the moves that were given to their mover. None may be given to another. */
static double score_game(const char *name, bool ends_in_view)
{
    g_autofree char *path = g_strdup_printf(SAMPLES_DIR "/%s.json", name);
    json_t *truth = json_load_file(path, 0, NULL);
    g_autofree char *arguments =
        g_strdup_printf("analyze '" SAMPLES_DIR "/%s.mp4' --json --players %d", name,
                        (int)json_integer_value(json_object_get(truth, "players")));
    CU_ASSERT_EQUAL(stacko(arguments), 0);
    json_t *said = json_loads(output, 0, NULL);
    const json_t *moves = json_object_get(said, "moves");
    size_t count = json_array_size(json_object_get(truth, "moves"));
    CU_ASSERT_EQUAL(json_array_size(moves), count);
    double named = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *real = json_array_get(json_object_get(truth, "moves"), i);
        assert_move(json_array_get(moves, i), real, ends_in_view);
        const json_t *mover = json_object_get(json_array_get(moves, i), "moved_by");
        const json_t *real_mover =
            json_object_get(real, json_object_get(real, "moved_by") ? "moved_by" : "player");
        CU_ASSERT(json_is_null(mover) || json_equal(mover, real_mover));
        named += json_is_integer(mover);
    }
    const json_t *fall = json_object_get(said, "collapse");
    CU_ASSERT(time_apart(fall, json_object_get(truth, "collapse")) < FALL_SECONDS);
    CU_ASSERT(agree(fall, json_object_get(truth, "collapse"), "player"));
    CU_ASSERT(agree(said, truth, "winner"));
    json_decref(said);
    json_decref(truth);
    return named / (double)count;
}

static void a_game_at_an_empty_table_is_refereed_whole(void)
{
    CU_ASSERT(score_game("short", true) >= 0.8);
}

static void so_is_one_with_people_round_the_table(void)
{
    CU_ASSERT(score_game("people", true) >= 0.8);
}

static void from_straight_above_the_arms_give_the_winner(void)
{
    CU_ASSERT(score_game("overhead", false) >= 0.8);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_game_at_an_empty_table_is_refereed_whole),
        TEST(so_is_one_with_people_round_the_table),
        TEST(from_straight_above_the_arms_give_the_winner),
    };
    return RUN_SUITE(cases);
}

/* What reaches the terminal. */
#include <pty.h>
#include <string.h>
#include <unistd.h>

#include "app/cli/print.h"
#include "app/cli/terminal.h"
#include "tests/rules/play.h"

static char drawn[1024];

static void draw_tower(int write_end, int read_end)
{
    StkTower tower = tower_of("R1 -- BS? / W -- --");
    FILE *stream = fdopen(write_end, "w");
    stk_print_tower(stream, &tower, STK_LANG_EN);
    fclose(stream);
    ssize_t length = read(read_end, drawn, sizeof drawn - 1);
    drawn[MAX(length, 0)] = '\0';
    close(read_end);
}

static bool is_coloured_on_a_terminal(void)
{
    int screen = -1;
    int terminal = -1;
    CU_ASSERT_FATAL(openpty(&screen, &terminal, NULL, NULL, NULL) == 0);
    draw_tower(terminal, screen);
    CU_ASSERT_PTR_NOT_NULL(strstr(drawn, "Wild"));
    return strchr(drawn, '\033') != NULL;
}

static void a_tower_in_a_pipe_is_plain_and_top_first(void)
{
    int ends[2];
    CU_ASSERT_FATAL(pipe(ends) == 0);
    draw_tower(ends[1], ends[0]);
    EXPECT(drawn, "  2  [   Wild    ]\n"
                  "  1  [   red 1   ]               [blue Skip ?]\n");
}

static void a_terminal_gets_colour_unless_it_is_unwanted(void)
{
    g_setenv("TERM", "xterm", TRUE);
    g_unsetenv("NO_COLOR");
    CU_ASSERT(is_coloured_on_a_terminal());
    g_setenv("NO_COLOR", "1", TRUE);
    CU_ASSERT_FALSE(is_coloured_on_a_terminal());
}

static void text_cannot_steer_the_terminal(void)
{
    g_autofree char *safe = stk_terminal_safe("Бат\033[2J\n\xC2\x9B\xFF");
    EXPECT(safe, "Бат?[2J ?\uFFFD");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_tower_in_a_pipe_is_plain_and_top_first),
        TEST(a_terminal_gets_colour_unless_it_is_unwanted),
        TEST(text_cannot_steer_the_terminal),
    };
    return RUN_SUITE(cases);
}

#include "tests/cli/program.h"

#include <glib.h>
#include <string.h>
#include <sys/wait.h>

char *output;
char *complaint;

int stacko(const char *arguments)
{
    g_autofree char *program = g_shell_quote(STACKO);
    g_autofree char *command =
        g_strdup_printf("env -u LANGUAGE LC_ALL=C %s %s", program, arguments);
    g_clear_pointer(&output, g_free);
    g_clear_pointer(&complaint, g_free);
    int status = 0;
    CU_ASSERT_FATAL(g_spawn_command_line_sync(command, &output, &complaint, &status, NULL));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void expect_failure(const char *arguments, int status, const char *cause)
{
    CU_ASSERT_EQUAL(stacko(arguments), status);
    bool is_one_line = strcspn(complaint, "\n\033") + 1 == strlen(complaint);
    EXPECT(is_one_line && strstr(complaint, cause) ? cause : complaint, cause);
    EXPECT(output, "");
}

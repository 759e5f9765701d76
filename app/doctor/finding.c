#include "app/doctor/finding.h"

#include "app/cli/terminal.h"

StkFinding stk_finding(StkFindingStatus status, const char *remedy, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return (StkFinding){status, stk_terminal_safe(text), remedy ? stk_terminal_safe(remedy) : NULL};
}

void stk_finding_clear(StkFinding *finding)
{
    g_clear_pointer(&finding->text, g_free);
    g_clear_pointer(&finding->remedy, g_free);
}

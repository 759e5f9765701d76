/* Runs a table of CUnit tests as one program. */
#ifndef STACKO_TESTS_SUITE_H
#define STACKO_TESTS_SUITE_H

#include <CUnit/CUnit.h>
#include <stddef.h>

typedef struct {
    const char *name;
    CU_TestFunc run;
} TestCase;

/* clang-format off */
#define TEST(function) {#function, function}
/* clang-format on */
#define RUN_SUITE(cases) run_suite(__FILE__, cases, sizeof(cases) / sizeof((cases)[0]))

/* Returns the program's exit status. */
int run_suite(const char *name, const TestCase *cases, size_t count);

#endif

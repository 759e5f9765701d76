/* What every fuzzer defines. It aborts on a fault, and otherwise returns 0. */
#ifndef STACKO_TESTS_FUZZ_FUZZ_H
#define STACKO_TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif

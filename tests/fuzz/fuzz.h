#ifndef ASSIGNER_TESTS_FUZZ_FUZZ_H
#define ASSIGNER_TESTS_FUZZ_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Unlike assert, it stays in a release build.
#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : ((void)fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

#endif

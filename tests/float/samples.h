// Floats to test with, as bits, and the ways between bits and the machine's own floats.
#ifndef ASSIGNER_TESTS_FLOAT_SAMPLES_H
#define ASSIGNER_TESTS_FLOAT_SAMPLES_H

#include <stdbool.h>

#include "soft_float.h"
#include "testing.h"

enum { ROUNDS = 200000 };

// Favours zeros, subnormals, infinities, NaNs, ties and long runs of ones or zeros.
uint64_t sample(uint64_t *seed, uint64_t width);

// Often close to `other` or to its negation, so that sums cancel.
uint64_t sample_near(uint64_t *seed, uint64_t width, uint64_t other);

float as_float(uint64_t bits);
double as_double(uint64_t bits);
uint64_t float_bits(float value);
uint64_t double_bits(double value);

bool is_nan_bits(uint64_t width, uint64_t bits);

// Fails, naming the operands, unless the results are the same bits. Only x86-64 is an oracle for
// which NaN results, and only where `is_nan_exact`.
void expect_same(const char *name, uint64_t width, uint64_t a, uint64_t b, uint64_t actual,
                 uint64_t expected, bool is_nan_exact);

// The bits of `narrow` or of `wide`, by width.
#define BY_WIDTH(width, narrow, wide) ((width) == 32 ? float_bits(narrow) : double_bits(wide))

#endif

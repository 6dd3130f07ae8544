#include "samples.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static uint64_t sample_fraction(uint64_t *seed) {
    uint64_t bits = random_next(seed);
    switch (random_below(seed, 8)) {
    case 0:
        return 0;
    case 1:
        return UINT64_MAX << random_below(seed, 53);
    case 2:
        return UINT64_MAX >> (11 + random_below(seed, 53));
    case 3:
        return (uint64_t)1 << random_below(seed, 53) | (bits & 1);
    case 4:
        return bits << random_below(seed, 53);
    default:
        return bits;
    }
}

uint64_t sample(uint64_t *seed, uint64_t width) {
    unsigned fraction = width == 32 ? 23 : 52;
    uint32_t top = width == 32 ? 255 : 2047;
    uint64_t exponents[] = {0,
                            random_below(seed, 4),
                            top - random_below(seed, 4),
                            top / 2 - 3 + random_below(seed, 70),
                            top / 2 - 3 + random_below(seed, 8),
                            random_below(seed, top + 1),
                            random_below(seed, top + 1)};
    uint64_t exponent = exponents[random_below(seed, sizeof exponents / sizeof *exponents)];
    uint64_t sign = random_next(seed) & 1 ? (uint64_t)1 << (width == 32 ? 31 : 63) : 0;
    return sign | exponent << fraction | (sample_fraction(seed) & (((uint64_t)1 << fraction) - 1));
}

uint64_t sample_near(uint64_t *seed, uint64_t width, uint64_t other) {
    if (random_below(seed, 2)) {
        return sample(seed, width);
    }
    uint64_t step = sample_fraction(seed) >> (width == 32 ? 36 : 6);
    uint64_t near = other + (step >> random_below(seed, 60)) - random_below(seed, 3);
    near ^= (random_next(seed) & 1) << (width == 32 ? 31 : 63);
    return width == 32 ? (uint32_t)near : near;
}

float as_float(uint64_t bits) {
    uint32_t narrow = (uint32_t)bits;
    float value = 0;
    memcpy(&value, &narrow, sizeof value);
    return value;
}

double as_double(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t float_bits(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

uint64_t double_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

bool is_nan_bits(uint64_t width, uint64_t bits) {
    return width == 32 ? isnan(as_float(bits)) : isnan(as_double(bits));
}

void expect_same(const char *name, uint64_t width, uint64_t a, uint64_t b, uint64_t actual,
                 uint64_t expected, bool is_nan_exact) {
#ifndef __x86_64__
    is_nan_exact = false;
#endif
    if (actual != expected &&
        (is_nan_exact || !is_nan_bits(width, actual) || !is_nan_bits(width, expected))) {
        fail_msg("%s at width %" PRIu64 " of %#" PRIx64 ", %#" PRIx64 ": %#" PRIx64
                 ", not %#" PRIx64,
                 name, width, a, b, actual, expected);
    }
}

// The oracle is this machine's floating-point unit and C library.
#include <math.h>

#include "samples.h"

static void check_pair(uint64_t width, uint64_t a, uint64_t b) {
    float x = as_float(a);
    float y = as_float(b);
    double u = as_double(a);
    double v = as_double(b);
    // The compiler may swap the operands of + and *, and with them which of two NaNs wins.
    bool is_settled = !is_nan_bits(width, a) || !is_nan_bits(width, b);
    expect_same("add", width, a, b, SOFT(add)(width, a, b), BY_WIDTH(width, x + y, u + v),
                is_settled);
    expect_same("subtract", width, a, b, SOFT(subtract)(width, a, b), BY_WIDTH(width, x - y, u - v),
                true);
    expect_same("multiply", width, a, b, SOFT(multiply)(width, a, b), BY_WIDTH(width, x * y, u * v),
                is_settled);
    expect_same("divide", width, a, b, SOFT(divide)(width, a, b), BY_WIDTH(width, x / y, u / v),
                true);
    expect_same("remainder", width, a, b, SOFT(remainder)(width, a, b),
                BY_WIDTH(width, fmodf(x, y), fmod(u, v)), false);
}

TEST(binary_operations_match_the_hardware) {
    uint64_t seed = 1;
    for (int i = 0; i < 2 * ROUNDS; i++) {
        uint64_t width = i % 2 ? 32 : 64;
        uint64_t a = sample(&seed, width);
        check_pair(width, a, sample_near(&seed, width, a));
    }
}

TEST(fused_multiply_add_rounds_once) {
    uint64_t seed = 2;
    for (int i = 0; i < 2 * ROUNDS; i++) {
        uint64_t width = i % 2 ? 32 : 64;
        uint64_t a = sample(&seed, width);
        uint64_t b = sample(&seed, width);
        uint64_t product = BY_WIDTH(width, as_float(a) * as_float(b), as_double(a) * as_double(b));
        uint64_t c = sample_near(&seed, width, product);
        expect_same("fma", width, a, b, SOFT(fused_multiply_add)(width, a, b, c),
                    BY_WIDTH(width, fmaf(as_float(a), as_float(b), as_float(c)),
                             fma(as_double(a), as_double(b), as_double(c))),
                    false);
    }
}

TEST(square_roots_and_scaling_match) {
    uint64_t seed = 3;
    for (int i = 0; i < 2 * ROUNDS; i++) {
        uint64_t width = i % 2 ? 32 : 64;
        uint64_t a = sample(&seed, width);
        int power = (int)(random_next(&seed) >> 32) / (1 << random_below(&seed, 31));
        expect_same("sqrt", width, a, 0, SOFT(square_root)(width, a),
                    BY_WIDTH(width, sqrtf(as_float(a)), sqrt(as_double(a))), false);
        expect_same("scale", width, a, (uint64_t)power, SOFT(scale)(width, a, power),
                    BY_WIDTH(width, ldexpf(as_float(a), power), ldexp(as_double(a), power)), false);
    }
}

TEST(rounding_to_whole_numbers_matches) {
    uint64_t seed = 4;
    for (int i = 0; i < 2 * ROUNDS; i++) {
        uint64_t width = i % 2 ? 32 : 64;
        uint64_t a = sample(&seed, width);
        float x = as_float(a);
        double u = as_double(a);
        expect_same("floor", width, a, 0, SOFT(floor)(width, a),
                    BY_WIDTH(width, floorf(x), floor(u)), false);
        expect_same("ceil", width, a, 0, SOFT(ceiling)(width, a),
                    BY_WIDTH(width, ceilf(x), ceil(u)), false);
        expect_same("trunc", width, a, 0, SOFT(truncate)(width, a),
                    BY_WIDTH(width, truncf(x), trunc(u)), false);
        expect_same("round", width, a, 0, SOFT(round_away)(width, a),
                    BY_WIDTH(width, roundf(x), round(u)), false);
        expect_same("rint", width, a, 0, SOFT(round_even)(width, a),
                    BY_WIDTH(width, rintf(x), rint(u)), false);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(binary_operations_match_the_hardware),
        cmocka_unit_test(fused_multiply_add_rounds_once),
        cmocka_unit_test(square_roots_and_scaling_match),
        cmocka_unit_test(rounding_to_whole_numbers_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

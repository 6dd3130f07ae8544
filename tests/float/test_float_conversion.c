// Comparisons and conversions, against this machine's.
#include <math.h>

#include "samples.h"

// Exact, except that it quiets a NaN.
static double widened(uint64_t width, uint64_t bits) {
    return width == 32 ? (double)as_float(bits) : as_double(bits);
}

static void check_extremes(uint64_t width, uint64_t a, uint64_t b) {
    double x = widened(width, a);
    double y = widened(width, b);
    bool is_first_lower = x < y || (x == y && signbit(x));
    if (isunordered(x, y)) {
        assert_true(is_nan_bits(width, SOFT(minimum)(width, a, b)));
        assert_true(is_nan_bits(width, SOFT(maximum)(width, a, b)));
        assert_int_equal(SOFT(minimum_number)(width, a, b), isnan(x) ? b : a);
        assert_int_equal(SOFT(maximum_number)(width, a, b), isnan(x) ? b : a);
        return;
    }
    assert_int_equal(SOFT(minimum)(width, a, b), is_first_lower ? a : b);
    assert_int_equal(SOFT(maximum)(width, a, b), is_first_lower ? b : a);
    assert_true(widened(width, SOFT(minimum_number)(width, a, b)) == fmin(x, y));
    assert_true(widened(width, SOFT(maximum_number)(width, a, b)) == fmax(x, y));
}

TEST(comparisons_match_for_every_predicate) {
    uint64_t seed = 1;
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t width = i % 2 ? 32 : 64;
        uint64_t a = sample(&seed, width);
        uint64_t b = sample_near(&seed, width, a);
        double x = widened(width, a);
        double y = widened(width, b);
        int outcome = (x == y) + 2 * (x > y) + 4 * (x < y) + 8 * (isunordered(x, y) != 0);
        for (int predicate = 0; predicate < 16; predicate++) {
            assert_int_equal(SOFT(compare)(width, a, b, (uint64_t)predicate),
                             (predicate & outcome) != 0);
        }
        check_extremes(width, a, b);
    }
}

// The bit that the language reference gives the value's class.
static uint64_t class_bit(uint64_t width, uint64_t a) {
    bool is_negative = signbit(widened(width, a));
    switch (width == 32 ? fpclassify(as_float(a)) : fpclassify(as_double(a))) {
    case FP_NAN:
        return a >> (width == 32 ? 22 : 51) & 1 ? 0x2 : 0x1;
    case FP_INFINITE:
        return is_negative ? 0x4 : 0x200;
    case FP_NORMAL:
        return is_negative ? 0x8 : 0x100;
    case FP_SUBNORMAL:
        return is_negative ? 0x10 : 0x80;
    default:
        return is_negative ? 0x20 : 0x40;
    }
}

TEST(classes_match) {
    uint64_t seed = 2;
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t width = i % 2 ? 32 : 64;
        uint64_t a = sample(&seed, width);
        assert_int_equal(SOFT(is_in_class)(width, a, class_bit(width, a)), 1);
        assert_int_equal(SOFT(is_in_class)(width, a, 0x3ff ^ class_bit(width, a)), 0);
    }
}

TEST(changing_width_matches) {
    uint64_t seed = 3;
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t a = sample(&seed, 32);
        uint64_t wide = double_bits(as_float(a));
        uint64_t b = sample_near(&seed, 64, wide);
        expect_same("extend", 64, a, 0, SOFT(change_width)(32, a), wide, true);
        expect_same("narrow", 32, b, 0, SOFT(change_width)(64, b), float_bits((float)as_double(b)),
                    true);
    }
}

TEST(integers_round_to_the_nearest_float) {
    uint64_t seed = 4;
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t width = i % 2 ? 32 : 64;
        uint64_t n = sample(&seed, 64) << random_below(&seed, 16);
        n >>= random_below(&seed, 64);
        int64_t negative = -(int64_t)(n >> 1 | 1);
        expect_same("unsigned", width, n, 0, SOFT(from_integer)(width, 0, n, 0),
                    BY_WIDTH(width, (float)n, (double)n), true);
        expect_same("signed", width, n, 0, SOFT(from_integer)(width, 1, n >> 1 | 1, 0),
                    BY_WIDTH(width, (float)negative, (double)negative), true);
    }
}

TEST(floats_truncate_to_integers) {
    uint64_t seed = 5;
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t width = i % 2 ? 32 : 64;
        uint64_t a = sample(&seed, width);
        double x = widened(width, a);
        assert_int_equal(SOFT(to_signed)(width, a, 32),
                         (uint32_t)(fabs(x) < 0x1p31 ? (int32_t)x : INT32_MIN));
        assert_int_equal(SOFT(to_signed)(width, a, 64), fabs(x) < 0x1p63 ? (int64_t)x : INT64_MIN);
        if (fabs(x) < 0x1p128) {
            unsigned __int128 whole = (unsigned __int128)fabs(x);
            assert_int_equal(SOFT(integer_word)(width, a, 0), (uint64_t)whole);
            assert_int_equal(SOFT(integer_word)(width, a, 64), (uint64_t)(whole >> 64));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comparisons_match_for_every_predicate),
        cmocka_unit_test(classes_match),
        cmocka_unit_test(changing_width_matches),
        cmocka_unit_test(integers_round_to_the_nearest_float),
        cmocka_unit_test(floats_truncate_to_integers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

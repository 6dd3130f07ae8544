// Num against GMP, above all where a number stops fitting its word.
#include "support/num.h"
#include "testing.h"

typedef struct {
    Diag diag;
    NumPool pool;
    NumList samples;
    mpz_t expected;
} Bench;

static const uint32_t COUNTS[] = {0, 1, 2, 31, 60, 61, 62, 63, 64, 65, 127, 128, 200};

static void add_with_opposite(Bench *bench) {
    for (int turn = 0; turn < 2; turn++) {
        assert_true(VEC_PUSH(&bench->samples, num_from_mpz(&bench->pool, bench->expected)));
        mpz_neg(bench->expected, bench->expected);
    }
}

static int setup(void **state) {
    Bench *bench = *state = test_calloc(1, sizeof *bench);
    uint64_t seed = 0;
    num_pool_init(&bench->pool, &bench->diag);
    mpz_init(bench->expected);
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        mpz_ui_pow_ui(bench->expected, 2, COUNTS[i]);
        mpz_sub_ui(bench->expected, bench->expected, 1);
        for (int step = 0; step < 3; step++) {
            add_with_opposite(bench);
            mpz_add_ui(bench->expected, bench->expected, 1);
        }
        mpz_mul_ui(bench->expected, bench->expected, random_next(&seed));
        mpz_fdiv_q_2exp(bench->expected, bench->expected, 64);
        add_with_opposite(bench);
    }
    return 0;
}

static int teardown(void **state) {
    Bench *bench = *state;
    mpz_clear(bench->expected);
    VEC_FREE(&bench->samples);
    num_pool_free(&bench->pool);
    test_free(bench);
    return 0;
}

// The word must be the one that the pool gives this value, or num_equal would lie.
static void assert_expected(Bench *bench, Num actual) {
    NumView view;
    assert_int_equal(mpz_cmp(num_view(&view, actual), bench->expected), 0);
    assert_true(num_equal(actual, num_from_mpz(&bench->pool, bench->expected)));
    assert_int_not_equal(actual.word & 3, 3);
}

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

static void check_pair(Bench *bench, Num a, Num b) {
    static const struct {
        Num (*ours)(NumPool *, Num, Num);
        void (*theirs)(mpz_ptr, mpz_srcptr, mpz_srcptr);
        bool divides;
    } OPERATIONS[] = {{num_add, mpz_add, false},   {num_sub, mpz_sub, false},
                      {num_mul, mpz_mul, false},   {num_and, mpz_and, false},
                      {num_or, mpz_ior, false},    {num_xor, mpz_xor, false},
                      {num_div, mpz_fdiv_q, true}, {num_mod, mpz_fdiv_r, true}};
    NumView views[2];
    mpz_srcptr x = num_view(&views[0], a);
    mpz_srcptr y = num_view(&views[1], b);
    for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) {
        mpz_set_ui(bench->expected, 0);
        if (!OPERATIONS[i].divides || mpz_sgn(y)) {
            OPERATIONS[i].theirs(bench->expected, x, y);
        }
        assert_expected(bench, OPERATIONS[i].ours(&bench->pool, a, b));
    }
    assert_int_equal(sign_of(num_compare(a, b)), sign_of(mpz_cmp(x, y)));
    assert_int_equal(num_equal(a, b), mpz_cmp(x, y) == 0);
    if (mpz_cmp_ui(y, 1) > 0 && mpz_odd_p(y)) {
        // a + a * 3, moved by half the modulus so that the least natural residue will do
        Num half = num_shift_right(&bench->pool, b, 1);
        Num centred = num_add_product_mod(&bench->pool, a, a, num_small(3), b);
        mpz_fdiv_q_2exp(bench->expected, y, 1);
        mpz_addmul_ui(bench->expected, x, 4);
        mpz_mod(bench->expected, bench->expected, y);
        assert_expected(bench, num_add(&bench->pool, centred, half));
    }
    if (mpz_cmp_ui(y, 1) > 0) {
        Num inverse = num_invert(&bench->pool, a, b);
        mpz_gcd(bench->expected, x, y);
        mpz_set_ui(bench->expected, mpz_cmp_ui(bench->expected, 1) == 0);
        assert_expected(bench, num_mod(&bench->pool, num_mul(&bench->pool, a, inverse), b));
    }
}

TEST(every_pair_of_edge_values) {
    Bench *bench = *state;
    for (size_t i = 0; i < bench->samples.count; i++) {
        for (size_t k = 0; k < bench->samples.count; k++) {
            check_pair(bench, bench->samples.items[i], bench->samples.items[k]);
        }
    }
}

static void check_bits(Bench *bench, Num a, uint32_t count) {
    NumView view;
    mpz_srcptr x = num_view(&view, a);
    mpz_mul_2exp(bench->expected, x, count);
    assert_expected(bench, num_shift_left(&bench->pool, a, count));
    mpz_fdiv_q_2exp(bench->expected, x, count);
    assert_expected(bench, num_shift_right(&bench->pool, a, count));
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        mpz_fdiv_q_2exp(bench->expected, x, COUNTS[i]);
        mpz_fdiv_r_2exp(bench->expected, bench->expected, count);
        assert_expected(bench, num_bits(&bench->pool, a, COUNTS[i], count));
    }
    if (count) {
        (mpz_tstbit(x, count - 1) ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(bench->expected, x, count);
        assert_expected(bench, num_signed(&bench->pool, a, count));
    }
}

TEST(shifts_and_slices) {
    Bench *bench = *state;
    for (size_t k = 0; k < COUNT_OF(COUNTS); k++) {
        for (size_t i = 0; i < bench->samples.count; i++) {
            check_bits(bench, bench->samples.items[i], COUNTS[k]);
        }
        mpz_ui_pow_ui(bench->expected, 2, COUNTS[k]);
        assert_expected(bench, num_power_of_two(&bench->pool, COUNTS[k]));
        mpz_sub_ui(bench->expected, bench->expected, 1);
        assert_expected(bench, num_all_ones(&bench->pool, COUNTS[k]));
    }
}

TEST(measures_and_conversions) {
    Bench *bench = *state;
    for (size_t i = 0; i < bench->samples.count; i++) {
        Num a = bench->samples.items[i];
        NumView view;
        mpz_srcptr x = num_view(&view, a);
        assert_int_equal(num_sign(a), mpz_sgn(x));
        assert_int_equal(num_trailing_zeros(a), (uint32_t)mpz_scan1(x, 0));
        assert_int_equal(num_is_power_of_two(a), mpz_popcount(x) == 1);
        (mpz_sgn(x) < 0 ? mpz_com : mpz_set)(bench->expected, x);
        assert_int_equal(num_width(a),
                         mpz_sgn(bench->expected) ? mpz_sizeinbase(bench->expected, 2) : 0);
        mpz_neg(bench->expected, x);
        assert_expected(bench, num_negate(&bench->pool, a));
        mpz_fdiv_r_2exp(bench->expected, x, 64);
        assert_int_equal(num_low_u64(a), mpz_get_ui(bench->expected));
        assert_expected(bench, num_from_u64(&bench->pool, num_low_u64(a)));
        uint8_t bytes[32] = {0};
        mpz_abs(bench->expected, x);
        mpz_export(bytes, NULL, -1, 1, 0, 0, bench->expected);
        assert_expected(bench, num_from_bytes(&bench->pool, bytes, sizeof bytes));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_edge_values),
        cmocka_unit_test(shifts_and_slices),
        cmocka_unit_test(measures_and_conversions),
    };
    return cmocka_run_group_tests(tests, setup, teardown);
}

// The permutation that tallies hash with, against its authors' vectors, round numbers and tests of
// the matrix.
#include "kernels/builtin.h"
#include "testing.h"
#include "trace/poseidon.h"

#define BN254 "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001"
#define BLS12_377 "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001"
#define SECP256K1 "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"
#define ED25519 "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"
#define STARK "800000000000011000000000000000000000000000000000000000000000001"

static Num from_hex(NumPool *numbers, const char *digits) {
    mpz_t value;
    assert_int_equal(mpz_init_set_str(value, digits, 16), 0);
    Num number = num_from_mpz(numbers, value);
    mpz_clear(value);
    return number;
}

TEST(it_gives_the_published_vectors) {
    const struct {
        PoseidonShape shape;
        const char *first;
        const char *last;
    } vectors[] = {{{3, 5, 57},
                    "115cc0f5e7d690413df64c6b9662e9cf2a3617f2743245519e19607a4417189a",
                    "0e7ae82e40091e63cbd4f16a6d16310b3729d4b6e138fcf54110e2867045a30c"},
                   {{5, 5, 60},
                    "299c867db6c1fdd79dcefa40e4510b9837e60ebb1ce0663dbaa525df65250465",
                    "07748bc6877c9b82c8b98666ee9d0626ec7f5be4205f79ee8528ef1c4a376fc7"}};
    Diag diag = {0};
    NumPool numbers;
    Trace trace;
    num_pool_init(&numbers, &diag);
    trace_init(&trace, &numbers, from_hex(&numbers, BN254));
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        Term elements[POSEIDON_WIDEST];
        for (int64_t k = 0; k < POSEIDON_WIDEST; k++) {
            elements[k] = num_small(k);
        }
        poseidon_permute(&trace, vectors[i].shape, elements);
        assert_true(num_equal(elements[0], from_hex(&numbers, vectors[i].first)));
        assert_true(
            num_equal(elements[vectors[i].shape.width - 1], from_hex(&numbers, vectors[i].last)));
    }
    trace_free(&trace);
    num_pool_free(&numbers);
}

// The rounds are those of the paper's formula, with the logarithm of the width to the exponent.
TEST(each_field_gets_its_exponent_and_enough_rounds) {
    const struct {
        const char *modulus;
        PoseidonShape least;
    } cases[] = {{BN254, {3, 5, 56}},     {BN254, {25, 5, 57}},    {ED25519, {9, 5, 57}},
                 {SECP256K1, {5, 5, 56}}, {STARK, {3, 3, 83}},     {STARK, {5, 3, 84}},
                 {STARK, {25, 3, 85}},    {BLS12_377, {3, 11, 37}}};
    Diag diag = {0};
    NumPool numbers;
    num_pool_init(&numbers, &diag);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Trace trace;
        trace_init(&trace, &numbers, from_hex(&numbers, cases[i].modulus));
        PoseidonShape shape = poseidon_shape(&trace, cases[i].least.width);
        assert_int_equal(shape.exponent, cases[i].least.exponent);
        assert_in_range(shape.partial_rounds, cases[i].least.partial_rounds,
                        cases[i].least.partial_rounds + 4);
        trace_free(&trace);
    }
    num_pool_free(&numbers);
}

enum { PERIODS_PER_WIDTH = 4, MOST_TERMS = 2 * POSEIDON_WIDEST };

// The sum of factors[i] * terms[-i * step], for i below the count.
static void convolve(mpz_t sum, mpz_t *factors, mpz_t *terms, ptrdiff_t step, int count,
                     mpz_srcptr modulus) {
    mpz_set_ui(sum, 0);
    for (int i = 0; i < count; i++) {
        mpz_addmul(sum, factors[i], terms[-i * step]);
    }
    mpz_mod(sum, sum, modulus);
}

static mpz_t *new_numbers(int count) {
    mpz_t *numbers = calloc((size_t)count, sizeof *numbers);
    assert_non_null(numbers);
    for (int i = 0; i < count; i++) {
        mpz_init(numbers[i]);
    }
    return numbers;
}

static void free_numbers(mpz_t *numbers, int count) {
    for (int i = 0; i < count; i++) {
        mpz_clear(numbers[i]);
    }
    free((void *)numbers);
}

// Berlekamp and Massey: the order of the shortest recurrence of `count` terms that are `step`
// apart. `factors` gets its coefficients, from a leading 1 on.
static int find_recurrence(mpz_t *terms, ptrdiff_t step, int count, mpz_srcptr modulus,
                           mpz_t *factors) {
    mpz_t *older = new_numbers(count + 1);
    mpz_t error;
    mpz_t inverse;
    mpz_t ratio;
    mpz_t before;
    mpz_inits(error, inverse, ratio, before, NULL);
    for (int i = 0; i <= count; i++) {
        mpz_set_ui(factors[i], i == 0);
    }
    mpz_set_ui(older[0], 1);
    mpz_set_ui(inverse, 1);
    int order = 0;
    for (int n = 0, shift = 1; n < count; n++, shift++) {
        convolve(error, factors, terms + n * step, step, order + 1, modulus);
        bool grows = mpz_sgn(error) && 2 * order <= n;
        order = grows ? n + 1 - order : order;
        mpz_mul(ratio, error, inverse);
        mpz_mod(ratio, ratio, modulus);
        for (int i = order; i >= 0; i--) {
            mpz_set(before, factors[i]);
            if (i >= shift) {
                mpz_submul(factors[i], ratio, older[i - shift]);
                mpz_mod(factors[i], factors[i], modulus);
            }
            if (grows) {
                mpz_swap(older[i], before);
            }
        }
        if (grows) {
            mpz_invert(inverse, error, modulus);
            shift = 0;
        }
    }
    mpz_clears(error, inverse, ratio, before, NULL);
    free_numbers(older, count + 1);
    return order;
}

// The top left entries of the matrix's first powers.
static void list_corners(Trace *trace, const PoseidonParameters *parameters, int width,
                         mpz_t *corners) {
    Num column[POSEIDON_WIDEST] = {NUM_ONE};
    for (int power = 0; power < 2 * width; power++) {
        NumView view;
        Num next[POSEIDON_WIDEST] = {0};
        mpz_set(corners[power], num_view(&view, column[0]));
        for (int i = 0; i < width * width; i++) {
            Num entry = parameters->matrix[i / width][i % width];
            next[i / width] = trace_field_add(trace, next[i / width],
                                              trace_field_mul(trace, entry, column[i % width]));
        }
        memcpy(column, next, sizeof column);
    }
}

// The authors' script looks, in each power of the matrix up to four times its width, for a proper
// invariant subspace that holds the raised element's axis, or for one in which that element is
// always zero. Neither exists just if the corners of that power's own powers have no recurrence
// shorter than the width: their Hankel matrix is the product of the two Krylov matrices.
// Returns the first power that has one, or 0.
static int find_weak_power(Trace *trace, const PoseidonParameters *parameters, int width) {
    NumView view;
    mpz_srcptr modulus = num_view(&view, trace->modulus);
    int count = PERIODS_PER_WIDTH * width * 2 * width;
    mpz_t *corners = new_numbers(count);
    mpz_t *factors = new_numbers(MOST_TERMS + 1);
    list_corners(trace, parameters, width, corners);
    int weak = find_recurrence(corners, 1, 2 * width, modulus, factors) != width;
    for (int i = 2 * width; i < count; i++) {
        convolve(corners[i], factors + 1, corners + i - 1, 1, width, modulus);
        mpz_neg(corners[i], corners[i]);
    }
    for (int power = 2; !weak && power <= PERIODS_PER_WIDTH * width; power++) {
        weak = find_recurrence(corners, power, 2 * width, modulus, factors) == width ? 0 : power;
    }
    free_numbers(corners, count);
    free_numbers(factors, MOST_TERMS + 1);
    return weak;
}

TEST(no_matrix_of_a_named_field_has_an_invariant_subspace) {
#define MODULUS(symbol, name, modulus) (modulus),
    const char *moduli[] = {BUILTIN_FIELDS(MODULUS)};
    for (size_t i = 0; i < COUNT_OF(moduli); i++) {
        for (uint32_t width = POSEIDON_NARROWEST; width <= POSEIDON_WIDEST; width++) {
            Diag diag = {0};
            NumPool numbers;
            Trace trace;
            PoseidonParameters parameters = {0};
            num_pool_init(&numbers, &diag);
            trace_init(&trace, &numbers, from_hex(&numbers, moduli[i] + strlen("0x")));
            assert_true(poseidon_draw(&trace, poseidon_shape(&trace, width), &parameters));
            assert_int_equal(find_weak_power(&trace, &parameters, (int)width), 0);
            VEC_FREE(&parameters.constants);
            trace_free(&trace);
            num_pool_free(&numbers);
        }
    }
}

TEST(the_search_finds_the_subspaces_of_weak_matrices) {
    const struct {
        int64_t entries[3][3];
        int power;
    } cases[] = {{{{2, 1, 1}, {1, 2, 1}, {1, 1, 2}}, 1},  // fixes (0, 1, -1)
                 {{{1, 2, 2}, {3, 4, 1}, {5, 2, 5}}, 1},  // triples it
                 {{{1, 3, 5}, {2, 4, 2}, {2, 1, 5}}, 1},  // the transpose keeps the last two equal
                 {{{0, 0, 2}, {1, 0, 0}, {0, 1, 0}}, 3}}; // its cube is twice the identity
    Diag diag = {0};
    NumPool numbers;
    Trace trace;
    num_pool_init(&numbers, &diag);
    trace_init(&trace, &numbers, from_hex(&numbers, BN254));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PoseidonParameters parameters = {0};
        for (size_t k = 0; k < 9; k++) {
            parameters.matrix[k / 3][k % 3] = num_small(cases[i].entries[k / 3][k % 3]);
        }
        assert_int_equal(find_weak_power(&trace, &parameters, 3), cases[i].power);
    }
    trace_free(&trace);
    num_pool_free(&numbers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_the_published_vectors),
        cmocka_unit_test(each_field_gets_its_exponent_and_enough_rounds),
        cmocka_unit_test(no_matrix_of_a_named_field_has_an_invariant_subspace),
        cmocka_unit_test(the_search_finds_the_subspaces_of_weak_matrices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

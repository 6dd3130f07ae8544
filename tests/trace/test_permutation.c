// The permutation that tallies hash with, against its authors' vectors and round numbers.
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_the_published_vectors),
        cmocka_unit_test(each_field_gets_its_exponent_and_enough_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

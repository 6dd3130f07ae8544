#include <stdio.h>
#include <string.h>

#include "field/field.h"
#include "kernels/builtin.h"
#include "kernels/generator.h"
#include "kernels/host.h"
#include "oracle.h"
#include "support/llvm_module.h"
#include "support/vec.h"
#include "testing.h"

static void check_compiled_for(const mpz_t modulus, const char *cpu) {
    Diag diag = {0};
    const KernelGenerator *generator = llvm_module_find(KERNEL_GENERATOR_TABLE, &diag);
    assert_string_equal(diag.message, "");
    FieldKernels kernels;
    void *jit = generator->load(modulus, cpu, &kernels, &diag);
    assert_string_equal(diag.message, "");
    check_against_gmp(&kernels, modulus, 2000 / mpz_size(modulus));
    generator->unload(jit);
}

static void check_compiled(const mpz_t modulus) {
    assert_true(mpz_probab_prime_p(modulus, 1));
    for (KernelVariant variant = 0; variant <= host_kernel_variant(); variant++) {
        check_compiled_for(modulus, kernel_variant_cpu(variant));
    }
}

// Linux lists an extension only if it also saves its registers.
TEST(the_variant_is_the_best_that_linux_lists) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file) {
        skip();
        return;
    }
    KernelVariant expected = KERNELS_BASELINE;
    char word[64];
    while (expected != KERNELS_IFMA && fscanf(file, "%63s", word) == 1) {
        if (strcmp(word, "avx2") == 0) {
            expected = KERNELS_AVX2;
        } else if (strcmp(word, "adx") == 0 && expected == KERNELS_AVX2) {
            expected = KERNELS_ADX;
        } else if (strcmp(word, "avx512ifma") == 0) {
            expected = KERNELS_IFMA;
        }
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(host_kernel_variant(), expected);

    Diag diag = {0};
    Field *field = field_open_named(builtin_field(0)->name, &diag);
    assert_memory_equal(&field->kernels, builtin_field(0)->variants[expected],
                        sizeof field->kernels);
    field_close(field);
}

TEST(built_in_fields) {
    for (size_t i = 0; builtin_field(i); i++) {
        mpz_t modulus;
        mpz_init_set_str(modulus, builtin_field(i)->modulus, 0);
        for (KernelVariant variant = 0; variant <= host_kernel_variant(); variant++) {
            check_against_gmp(builtin_field(i)->variants[variant], modulus, 5000);
        }
        mpz_clear(modulus);
    }
}

TEST(primes_of_special_shape) {
    static const char *const moduli[] = {
        "3",
        "2f",
        "7fffffff",
        "ffffffff00000001",
        "1000000000000000d",
        "7fffffffffffffffffffffffffffffff",
        "fffffffffffffffffffffffffffffffeffffffffffffffff",
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f",
        "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
        ("ffffffffffffffffffffffffffffffffffffffffffffffff"
         "fffffffffffffffeffffffff0000000000000000ffffffff"),
    };
    for (size_t i = 0; i < COUNT_OF(moduli); i++) {
        mpz_t modulus;
        mpz_init_set_str(modulus, moduli[i], 16);
        check_compiled(modulus);
        mpz_clear(modulus);
    }
}

TEST(random_primes) {
    static const unsigned widths[] = {63,  64,  128, 190, 255, 256, 320,
                                      384, 447, 512, 521, 576, 896, 1024};
    gmp_randstate_t random;
    gmp_randinit_lc_2exp_size(random, 128);
    mpz_t modulus;
    mpz_init(modulus);
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        mpz_urandomb(modulus, random, widths[i]);
        mpz_setbit(modulus, widths[i] - 1);
        mpz_nextprime(modulus, modulus);
        check_compiled(modulus);
    }
    mpz_clear(modulus);
    gmp_randclear(random);
}

// Long runs of ones and zeros give the zero, one, power-of-two and all-ones limbs that each take a
// short cut, in every position.
TEST(primes_with_runs_of_equal_bits) {
    gmp_randstate_t random;
    gmp_randinit_lc_2exp_size(random, 128);
    mpz_t modulus;
    mpz_init(modulus);
    for (unsigned i = 0; i < 24; i++) {
        unsigned bits = 64 * (1 + i % 6) - (i % 4 == 3 ? 61 : i % 4);
        do {
            mpz_rrandomb(modulus, random, bits);
        } while (mpz_even_p(modulus) || !mpz_probab_prime_p(modulus, 1));
        check_compiled_for(modulus, i % 5 ? "native" : NULL);
    }
    mpz_clear(modulus);
    gmp_randclear(random);
}

TEST(the_largest_prime) {
    mpz_t modulus;
    mpz_init(modulus);
    mpz_setbit(modulus, 4096);
    mpz_sub_ui(modulus, modulus, 2549);
    check_compiled(modulus);
    mpz_clear(modulus);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_fields),
        cmocka_unit_test(primes_of_special_shape),
        cmocka_unit_test(random_primes),
        cmocka_unit_test(primes_with_runs_of_equal_bits),
        cmocka_unit_test(the_largest_prime),
        cmocka_unit_test(the_variant_is_the_best_that_linux_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What is behind modular.h, on GMP. Not constant-time.
#include <assigner/builtins.h>
#include <stdio.h>
#include <string.h>

// After <stdio.h>, or it omits mpz_out_str.
#include <gmp.h>

#include "host.h"

enum { ADD, SUBTRACT, MULTIPLY, DIVIDE };

// GMP is much quicker on whole limbs.
static size_t word_size(size_t size) {
    return size % sizeof(mp_limb_t) ? 1 : sizeof(mp_limb_t);
}

static void load(mpz_t number, const void *bytes, size_t size) {
    mpz_init(number);
    mpz_import(number, size / word_size(size), -1, word_size(size), -1, 0, bytes);
}

// The cause of a failure, or NULL.
static const char *combine(int operation, mpz_t a, mpz_t b, const mpz_t modulus) {
    if (mpz_sgn(modulus) == 0) {
        return "the modulus is zero";
    }
    if (operation == DIVIDE && !mpz_invert(b, b, modulus)) {
        return "division by zero";
    }
    if (operation == ADD) {
        mpz_add(a, a, b);
    } else if (operation == SUBTRACT) {
        mpz_sub(a, a, b);
    } else {
        mpz_mul(a, a, b);
    }
    mpz_mod(a, a, modulus);
    return nullptr;
}

static void operate(int operation, void *result, const void *a, const void *b, const void *modulus,
                    size_t size) {
    mpz_t x, y, m;
    load(x, a, size);
    load(y, b, size);
    load(m, modulus, size);
    const char *cause = combine(operation, x, y, m);
    if (!cause) {
        mpz_export(memset(result, 0, size), nullptr, -1, word_size(size), -1, 0, x);
    }
    mpz_clears(x, y, m, nullptr);
    if (cause) {
        __assigner_fail(cause);
    }
}

#define OPERATION(name, operation)                                                                 \
    REPLACEABLE void __assigner_mod_##name(void *result, const void *a, const void *b,             \
                                           const void *modulus, size_t size) {                     \
        operate(operation, result, a, b, modulus, size);                                           \
    }

OPERATION(add, ADD)
OPERATION(sub, SUBTRACT)
OPERATION(mul, MULTIPLY)
OPERATION(div, DIVIDE)
OPERATION(ratio, DIVIDE)

void assigner_print_field(const assigner_element *x) {
    mpz_t number;
    load(number, x, sizeof *x);
    mpz_out_str(stdout, 10, number);
    putchar('\n');
    mpz_clear(number);
}

// Long division, and what rests on it. A result may be an operand.
#include <stdbool.h>
#include <stdlib.h>

#include "wasm/integers/gmp.h"

// Half a limb, so that two of them can be divided by one instruction.
typedef uint32_t __attribute__((may_alias)) Digit;

// Subtracts a multiple of `size` digits from `size` + 1, and says whether that went below zero.
static bool subtract_multiple(Digit *rest, const Digit *divisor, size_t size, uint64_t factor) {
    uint64_t owed = 0;
    for (size_t i = 0; i <= size; i++) {
        owed += i < size ? divisor[i] * factor : 0;
        bool borrows = rest[i] < (Digit)owed;
        rest[i] -= (Digit)owed;
        owed = (owed >> 32) + borrows;
    }
    return owed != 0;
}

// Says whether the sum has come back above zero.
static bool add_back(Digit *rest, const Digit *divisor, size_t size) {
    uint64_t carry = 0;
    for (size_t i = 0; i <= size; i++) {
        carry += (uint64_t)rest[i] + (i < size ? divisor[i] : 0);
        rest[i] = (Digit)carry;
        carry >>= 32;
    }
    return carry != 0;
}

// The divisor's top bit is set, so a guess from the top digits is at most 2 too large.
static Digit next_digit(Digit *rest, const Digit *divisor, size_t size) {
    uint64_t guess = ((uint64_t)rest[size] << 32 | rest[size - 1]) / divisor[size - 1];
    guess = guess < UINT32_MAX ? guess : UINT32_MAX;
    for (bool is_negative = subtract_multiple(rest, divisor, size, guess); is_negative; guess--) {
        is_negative = !add_back(rest, divisor, size);
    }
    return (Digit)guess;
}

void mpz_tdiv_qr(mpz_ptr quotient, mpz_ptr rest, mpz_srcptr a, mpz_srcptr b) {
    if (!b->size) {
        abort();
    }
    const size_t bits = mpz_sizeinbase(b, 2);
    const size_t shift = -bits % 32;
    const size_t digits = (bits + shift) / 32;
    const bool is_negative = (a->size < 0) != (b->size < 0);
    mpz_t left;
    mpz_t divisor;
    mpz_init(left);
    mpz_init(divisor);
    mpz_mul_2exp(left, a, shift);
    mpz_mul_2exp(divisor, b, shift);
    const mp_size_t size = labs(left->size);
    mpz_limbs_write(left, size + 1)[size] = 0;
    Digit *found = quotient ? (Digit *)mpz_limbs_write(quotient, size) : NULL;
    for (size_t at = 2 * (size_t)size; at--;) {
        Digit digit = at + digits > 2 * (size_t)size
                          ? 0
                          : next_digit((Digit *)left->limbs + at, (Digit *)divisor->limbs, digits);
        if (found) {
            found[at] = digit;
        }
    }
    if (quotient) {
        mpz_limbs_finish(quotient, is_negative ? -size : size);
    }
    if (rest) {
        mpz_tdiv_q_2exp(rest, left, shift);
    }
    mpz_clears(left, divisor, NULL);
}

void mpz_tdiv_r(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    mpz_tdiv_qr(NULL, result, a, b);
}

void mpz_fdiv_q(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    const int sign = mpz_sgn(b);
    mpz_t rest;
    mpz_init(rest);
    mpz_tdiv_qr(result, rest, a, b);
    if (mpz_sgn(rest) == -sign) {
        mpz_set_ui(rest, 1);
        mpz_sub(result, result, rest);
    }
    mpz_clear(rest);
}

void mpz_fdiv_r(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    mpz_t rest;
    mpz_init(rest);
    mpz_tdiv_r(rest, a, b);
    if (mpz_sgn(rest) == -mpz_sgn(b)) {
        mpz_add(rest, rest, b);
    }
    mpz_swap(result, rest);
    mpz_clear(rest);
}

void mpz_mod(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    mpz_t magnitude;
    mpz_fdiv_r(result, a, mpz_roinit_n(magnitude, b->limbs, labs(b->size)));
}

int mpz_divisible_p(mpz_srcptr a, mpz_srcptr b) {
    mpz_t rest;
    mpz_init_set(rest, a);
    if (b->size) {
        mpz_tdiv_r(rest, a, b);
    }
    bool divides = rest->size == 0;
    mpz_clear(rest);
    return divides;
}

// Euclid's algorithm. Each remainder is its factor times `a`.
int mpz_invert(mpz_ptr result, mpz_srcptr a, mpz_srcptr modulus) {
    mpz_t rests[2] = {0};
    mpz_t factors[2] = {0};
    mpz_t quotient = {0};
    mpz_set(rests[0], modulus);
    rests[0]->size = labs(modulus->size);
    mpz_mod(rests[1], a, modulus);
    mpz_set_ui(factors[1], 1);
    while (rests[1]->size) {
        mpz_tdiv_qr(quotient, rests[0], rests[0], rests[1]);
        mpz_submul(factors[0], quotient, factors[1]);
        mpz_swap(rests[0], rests[1]);
        mpz_swap(factors[0], factors[1]);
    }
    bool exists = mpz_cmp_ui(rests[0], 1) == 0;
    if (exists) {
        mpz_mod(result, factors[0], modulus);
    }
    mpz_clears(rests[0], rests[1], factors[0], factors[1], quotient, NULL);
    return exists;
}

// Newton's steps fall from above until they reach the root.
void mpz_sqrt(mpz_ptr result, mpz_srcptr a) {
    mpz_t root = {0};
    mpz_t next = {0};
    mpz_setbit(next, (mpz_sizeinbase(a, 2) + 1) / 2);
    while (a->size && (!root->size || mpz_cmp(next, root) < 0)) {
        mpz_swap(root, next);
        mpz_tdiv_qr(next, NULL, a, root);
        mpz_add(next, next, root);
        mpz_tdiv_q_2exp(next, next, 1);
    }
    mpz_swap(result, root);
    mpz_clears(root, next, NULL);
}

// Miller and Rabin's test of an odd number above the base.
static bool passes_for(mpz_srcptr a, uint64_t base) {
    mpz_t last = {0};
    mpz_t factor = {0};
    mpz_t power = {0};
    mpz_set_ui(power, 1);
    mpz_set_ui(factor, base);
    mpz_sub(last, a, power);
    const mp_bitcnt_t twos = mpz_scan1(last, 0);
    bool passes = false;
    for (mp_bitcnt_t bit = mpz_sizeinbase(last, 2); --bit && !passes;) {
        mpz_mul(power, power, power);
        if (mpz_tstbit(last, bit)) {
            mpz_mul(power, power, factor);
        }
        mpz_mod(power, power, a);
        passes = (bit == twos && mpz_cmp_ui(power, 1) == 0) ||
                 (bit <= twos && mpz_cmp(power, last) == 0);
    }
    mpz_clears(last, factor, power, NULL);
    return passes;
}

// Unlike GMP's, it always takes these bases, which decide every number below 2^81.
int mpz_probab_prime_p(mpz_srcptr a, int rounds) {
    static const uint64_t BASES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
    (void)rounds;
    mpz_t magnitude;
    mpz_roinit_n(magnitude, a->limbs, labs(a->size));
    for (size_t i = 0; i < sizeof BASES / sizeof *BASES; i++) {
        int order = mpz_cmp_ui(magnitude, BASES[i]);
        if (order <= 0 || mpz_even_p(magnitude) || !passes_for(magnitude, BASES[i])) {
            return order == 0;
        }
    }
    return true;
}

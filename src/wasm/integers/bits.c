// Shifts, and operations on two's complement. A result may be an operand.
#include <stdbool.h>
#include <stdlib.h>

#include "wasm/integers/gmp.h"

// A limb of a number or of its negation, from the lowest up. `carry` starts as 1.
static mp_limb_t negated_if(bool negates, mp_limb_t limb, mp_limb_t *carry) {
    if (negates) {
        *carry = __builtin_add_overflow(~limb, *carry, &limb);
    }
    return limb;
}

static mp_limb_t complement_limb(mpz_srcptr a, mp_size_t index, mp_limb_t *carry) {
    return negated_if(a->size < 0, mpz_getlimbn(a, index), carry);
}

void mpz_mul_2exp(mpz_ptr result, mpz_srcptr a, mp_bitcnt_t bits) {
    mp_size_t whole = (mp_size_t)(bits / 64);
    mp_size_t size = labs(a->size) + whole + 1;
    mp_limb_t *limbs = mpz_limbs_write(result, size);
    for (mp_size_t i = size; i--;) {
        limbs[i] = mpz_getlimbn(a, i - whole) << bits % 64 |
                   mpz_getlimbn(a, i - whole - 1) >> 1 >> (63 - bits % 64);
    }
    mpz_limbs_finish(result, a->size < 0 ? -size : size);
}

void mpz_tdiv_q_2exp(mpz_ptr result, mpz_srcptr a, mp_bitcnt_t bits) {
    mp_size_t whole = bits / 64 < mpz_size(a) ? (mp_size_t)(bits / 64) : labs(a->size);
    mp_size_t size = labs(a->size) - whole;
    mp_limb_t *limbs = mpz_limbs_write(result, size);
    for (mp_size_t i = 0; i < size; i++) {
        limbs[i] = mpz_getlimbn(a, i + whole) >> bits % 64 | mpz_getlimbn(a, i + whole + 1)
                                                                 << 1 << (63 - bits % 64);
    }
    mpz_limbs_finish(result, a->size < 0 ? -size : size);
}

void mpz_fdiv_q_2exp(mpz_ptr result, mpz_srcptr a, mp_bitcnt_t bits) {
    bool rounds = a->size < 0 && mpn_scan1(a->limbs, 0) < bits;
    mpz_tdiv_q_2exp(result, a, bits);
    if (rounds) {
        mpz_t view;
        mpz_sub(result, result, mpz_roinit_n(view, &(mp_limb_t){1}, 1));
    }
}

void mpz_fdiv_r_2exp(mpz_ptr result, mpz_srcptr a, mp_bitcnt_t bits) {
    if (a->size >= 0 && bits / 64 >= mpz_size(a)) {
        mpz_set(result, a);
        return;
    }
    mp_size_t size = (mp_size_t)(bits / 64 + 1);
    mp_limb_t *limbs = mpz_limbs_write(result, size);
    mp_limb_t carry = 1;
    for (mp_size_t i = 0; i < size; i++) {
        limbs[i] = complement_limb(a, i, &carry);
    }
    limbs[size - 1] &= ((mp_limb_t)1 << bits % 64) - 1;
    mpz_limbs_finish(result, size);
}

// The result has a bit where both have it, if `both`, and where just one has it, if `one`.
static void combine(mpz_ptr result, mpz_srcptr a, mpz_srcptr b, bool both, bool one) {
    mp_size_t size = labs(mpz_size(a) > mpz_size(b) ? a->size : b->size) + 1;
    bool is_negative = (both && a->size < 0 && b->size < 0) || (one && (a->size ^ b->size) < 0);
    mp_limb_t *limbs = mpz_limbs_write(result, size);
    mp_limb_t carries[] = {1, 1, 1};
    for (mp_size_t i = 0; i < size; i++) {
        mp_limb_t x = complement_limb(a, i, &carries[0]);
        mp_limb_t y = complement_limb(b, i, &carries[1]);
        limbs[i] = negated_if(is_negative, (both ? x & y : 0) | (one ? x ^ y : 0), &carries[2]);
    }
    mpz_limbs_finish(result, is_negative ? -size : size);
}

void mpz_and(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    combine(result, a, b, true, false);
}

void mpz_ior(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    combine(result, a, b, true, true);
}

void mpz_xor(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    combine(result, a, b, false, true);
}

void mpz_setbit(mpz_ptr a, mp_bitcnt_t bit) {
    mpz_t power;
    mpz_init(power);
    mpz_set_ui(power, 1);
    mpz_mul_2exp(power, power, bit);
    mpz_ior(a, a, power);
    mpz_clear(power);
}

// Negation keeps the bits up to the lowest one, and flips the others.
int mpz_tstbit(mpz_srcptr a, mp_bitcnt_t bit) {
    bool is_set = bit / 64 < mpz_size(a) && a->limbs[bit / 64] >> bit % 64 & 1;
    return is_set != (a->size < 0 && bit > mpn_scan1(a->limbs, 0));
}

static mp_bitcnt_t scan(mpz_srcptr a, mp_bitcnt_t bit, int sought) {
    for (; mpz_tstbit(a, bit) != sought; bit++) {
        if (bit / 64 >= mpz_size(a)) {
            return UINT64_MAX;
        }
    }
    return bit;
}

mp_bitcnt_t mpz_scan0(mpz_srcptr a, mp_bitcnt_t start) {
    return scan(a, start, 0);
}

mp_bitcnt_t mpz_scan1(mpz_srcptr a, mp_bitcnt_t start) {
    return scan(a, start, 1);
}

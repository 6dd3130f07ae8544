// Comparisons, sums and products. A result may be an operand.
#include <stdbool.h>
#include <stdlib.h>

#include "wasm/integers/gmp.h"

int mpz_cmpabs(mpz_srcptr a, mpz_srcptr b) {
    if (mpz_size(a) != mpz_size(b)) {
        return mpz_size(a) < mpz_size(b) ? -1 : 1;
    }
    return mpn_cmp(a->limbs, b->limbs, labs(a->size));
}

int mpz_cmp(mpz_srcptr a, mpz_srcptr b) {
    return mpz_sgn(a) == mpz_sgn(b) ? mpz_sgn(a) * mpz_cmpabs(a, b) : mpz_sgn(a) - mpz_sgn(b);
}

int mpz_cmp_ui(mpz_srcptr a, uint64_t b) {
    mpz_t view;
    return mpz_cmp(a, mpz_roinit_n(view, &b, 1));
}

void mpz_neg(mpz_ptr result, mpz_srcptr a) {
    mpz_set(result, a);
    result->size = -result->size;
}

// The sum, or the difference, of the magnitudes. The first has at least as many limbs.
static void combine(mpz_ptr result, mpz_srcptr large, mpz_srcptr small, bool subtracts,
                    bool is_negative) {
    mp_size_t size = labs(large->size);
    mp_limb_t *limbs = mpz_limbs_write(result, size + 1);
    mp_limb_t carry =
        (subtracts ? mpn_sub_n : mpn_add_n)(limbs, large->limbs, small->limbs, labs(small->size));
    for (mp_size_t i = labs(small->size); i < size; i++) {
        mp_limb_t limb = large->limbs[i];
        limbs[i] = subtracts ? limb - carry : limb + carry;
        carry = carry && limb == (subtracts ? 0 : UINT64_MAX);
    }
    limbs[size] = carry;
    mpz_limbs_finish(result, is_negative ? -size - 1 : size + 1);
}

static void add_signed(mpz_ptr result, mpz_srcptr a, mpz_srcptr b, bool b_is_negative) {
    bool subtracts = (a->size < 0) != b_is_negative;
    if (mpz_cmpabs(a, b) >= 0) {
        combine(result, a, b, subtracts, a->size < 0);
    } else {
        combine(result, b, a, subtracts, b_is_negative);
    }
}

void mpz_add(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    add_signed(result, a, b, b->size < 0);
}

void mpz_sub(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    add_signed(result, a, b, b->size > 0);
}

void mpz_add_ui(mpz_ptr result, mpz_srcptr a, uint64_t b) {
    mpz_t view;
    mpz_add(result, a, mpz_roinit_n(view, &b, 1));
}

void mpz_mul(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    mpz_t apart;
    mpz_init(apart);
    mpz_ptr product = result == a || result == b ? apart : result;
    mp_size_t size = labs(a->size) + labs(b->size);
    mpn_mul(mpz_limbs_write(product, size), a->limbs, labs(a->size), b->limbs, labs(b->size));
    mpz_limbs_finish(product, (a->size < 0) != (b->size < 0) ? -size : size);
    mpz_swap(result, product);
    mpz_clear(apart);
}

static void accumulate(mpz_ptr result, mpz_srcptr a, mpz_srcptr b, bool subtracts) {
    mpz_t product;
    mpz_init(product);
    mpz_mul(product, a, b);
    (subtracts ? mpz_sub : mpz_add)(result, result, product);
    mpz_clear(product);
}

void mpz_addmul(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    accumulate(result, a, b, false);
}

void mpz_submul(mpz_ptr result, mpz_srcptr a, mpz_srcptr b) {
    accumulate(result, a, b, true);
}

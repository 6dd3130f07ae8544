// The four operations on GMP's documented mpn functions.
#include "contender.h"

static void reduce_once(Limb *result, Limb carry, const Limb *p, mp_size_t limbs) {
    if (carry || mpn_cmp(result, p, limbs) >= 0) {
        mpn_sub_n(result, result, p, limbs);
    }
}

static void montgomery_reduce(Limb *result, Limb *wide, const Limb *p, Limb factor,
                              mp_size_t limbs) {
    // Each round clears a limb, which then keeps that round's carry.
    for (mp_size_t i = 0; i < limbs; i++) {
        wide[i] = mpn_addmul_1(wide + i, p, limbs, wide[i] * factor);
    }
    reduce_once(result, mpn_add_n(result, wide + limbs, wide, limbs), p, limbs);
}

static void add(Limb *result, const Limb *a, const Limb *b, const Limb *p, Limb factor,
                size_t limbs) {
    (void)factor;
    reduce_once(result, mpn_add_n(result, a, b, (mp_size_t)limbs), p, (mp_size_t)limbs);
}

static void sub(Limb *result, const Limb *a, const Limb *b, const Limb *p, Limb factor,
                size_t limbs) {
    (void)factor;
    if (mpn_sub_n(result, a, b, (mp_size_t)limbs)) {
        mpn_add_n(result, result, p, (mp_size_t)limbs);
    }
}

static void mul(Limb *result, const Limb *a, const Limb *b, const Limb *p, Limb factor,
                size_t limbs) {
    Limb wide[2 * FIELD_MAX_LIMBS];
    mpn_mul_n(wide, a, b, (mp_size_t)limbs);
    montgomery_reduce(result, wide, p, factor, (mp_size_t)limbs);
}

static void square(Limb *result, const Limb *a, const Limb *p, Limb factor, size_t limbs) {
    Limb wide[2 * FIELD_MAX_LIMBS];
    mpn_sqr(wide, a, (mp_size_t)limbs);
    montgomery_reduce(result, wide, p, factor, (mp_size_t)limbs);
}

Contender gmp_contender(void) {
    return (Contender){
        .label = "gmp",
        .single = {(AnyFunction *)add, (AnyFunction *)sub, (AnyFunction *)mul,
                   (AnyFunction *)square},
    };
}

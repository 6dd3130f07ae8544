#include "tower.h"

OVERLOADED fp12 load(const assigner_gt *a) {
    fp2 pairs[6];
    for (size_t i = 0; i < 6; i++) {
        pairs[i] = reduce((fp2){a->lanes[2 * i], a->lanes[2 * i + 1]});
    }
    return (fp12){{pairs[0], pairs[4]}, {pairs[3], pairs[2]}, {pairs[1], pairs[5]}};
}

OVERLOADED void store(assigner_gt *result, fp12 a) {
    const fp2 pairs[6] = {a.c0.c0, a.c2.c0, a.c1.c1, a.c1.c0, a.c0.c1, a.c2.c1};
    for (size_t i = 0; i < 6; i++) {
        result->lanes[2 * i] = pairs[i].c0;
        result->lanes[2 * i + 1] = pairs[i].c1;
    }
}

// Karatsuba's method: `own` has the products of like coefficients, and `sums` those of the sums of
// all coefficients but the first, the second and the third.
static fp12 interpolate(const fp4 own[3], const fp4 sums[3]) {
    fp4 third = sub(sums[0], add(own[1], own[2]));
    fp4 second = sub(sums[1], add(own[0], own[2]));
    fp4 first = sub(sums[2], add(own[0], own[1]));
    return (fp12){add(own[0], times_s(third)), add(first, times_s(own[2])), add(second, own[1])};
}

static fp12 karatsuba_product(fp12 a, fp12 b) {
    const fp4 own[3] = {mul(a.c0, b.c0), mul(a.c1, b.c1), mul(a.c2, b.c2)};
    const fp4 sums[3] = {mul(add(a.c1, a.c2), add(b.c1, b.c2)),
                         mul(add(a.c0, a.c2), add(b.c0, b.c2)),
                         mul(add(a.c0, a.c1), add(b.c0, b.c1))};
    return interpolate(own, sums);
}

static fp12 plain_product(fp12 a, fp12 b) {
    fp4 wrapped1 = times_s(b.c1);
    fp4 wrapped2 = times_s(b.c2);
    return (fp12){add(mul(a.c0, b.c0), add(mul(a.c1, wrapped2), mul(a.c2, wrapped1))),
                  add(mul(a.c0, b.c1), add(mul(a.c1, b.c0), mul(a.c2, wrapped2))),
                  add(mul(a.c0, b.c2), add(mul(a.c1, b.c1), mul(a.c2, b.c0)))};
}

OVERLOADED fp12 mul(fp12 a, fp12 b) {
    __assigner_gate(2);
    fp12 product = saves_products() ? karatsuba_product(a, b) : plain_product(a, b);
    __assigner_gate(0);
    return product;
}

OVERLOADED fp12 square(fp12 a) {
    if (!saves_products()) {
        fp4 doubled = add(a.c0, a.c0);
        return (fp12){add(square(a.c0), mul(add(a.c1, a.c1), times_s(a.c2))),
                      add(mul(doubled, a.c1), square_times_s(a.c2)),
                      add(square(a.c1), mul(doubled, a.c2))};
    }
    const fp4 own[3] = {square(a.c0), square(a.c1), square(a.c2)};
    const fp4 sums[3] = {square(add(a.c1, a.c2)), square(add(a.c0, a.c2)), square(add(a.c0, a.c1))};
    return interpolate(own, sums);
}

OVERLOADED fp12 scale(fp12 a, fp4 factor) {
    return (fp12){mul(a.c0, factor), mul(a.c1, factor), mul(a.c2, factor)};
}

// The product of `a` and its adjugate is its norm over Fp4.
OVERLOADED fp12 invert(fp12 a) {
    __assigner_gate(2);
    fp12 adjugate = {sub(square(a.c0), times_s(mul(a.c1, a.c2))),
                     sub(square_times_s(a.c2), mul(a.c0, a.c1)),
                     sub(square(a.c1), mul(a.c0, a.c2))};
    fp4 wrapped = add(mul(a.c2, adjugate.c1), mul(a.c1, adjugate.c2));
    fp12 inverse = scale(adjugate, invert(add(mul(a.c0, adjugate.c0), times_s(wrapped))));
    __assigner_gate(0);
    return inverse;
}

OVERLOADED bool is_zero(fp12 reduced) {
    return both(is_zero(reduced.c0), both(is_zero(reduced.c1), is_zero(reduced.c2)));
}

OVERLOADED bool is_one(fp12 reduced) {
    return is_zero((fp12){sub(reduced.c0, FP4_ONE), reduced.c1, reduced.c2});
}

OVERLOADED fp12 frobenius(fp12 a) {
    __assigner_gate(2);
    fp12 image = {{frobenius(a.c0.c0, 0), frobenius(a.c0.c1, 3)},
                  {frobenius(a.c1.c0, 1), frobenius(a.c1.c1, 4)},
                  {frobenius(a.c2.c0, 2), frobenius(a.c2.c1, 5)}};
    __assigner_gate(0);
    return image;
}

OVERLOADED fp12 conjugate(fp12 a) {
    __assigner_gate(2);
    fp12 image = {conjugate(a.c0), {negate(a.c1.c0), a.c1.c1}, conjugate(a.c2)};
    __assigner_gate(0);
    return image;
}

void assigner_bls12381_gt_multiply(assigner_gt *result, const assigner_gt *a,
                                   const assigner_gt *b) {
    store(result, mul(load(a), load(b)));
}

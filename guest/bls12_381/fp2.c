#include "field.h"

// xi^((p - 1) / 6), which is w^(p - 1).
// clang-format off
static const fp2 FROBENIUS_FACTOR = {
    FP(0x1904d3bf02bb0667c231beb4202c0d1f0fd603fd3cbd5f4f7b2443d784bab9c4f67ea53d63e7813d8d0775ed92235fb8),
    FP(0x00fc3e2b36c4e03288e9e902231f9fb854a14787b6c7b36fec0c8ec971f63c5f282d5ac14d6c7ec22cf78a126ddc4af3),
};
// clang-format on

OVERLOADED fp2 add(fp2 a, fp2 b) {
    return (fp2){add(a.c0, b.c0), add(a.c1, b.c1)};
}

OVERLOADED fp2 sub(fp2 a, fp2 b) {
    return (fp2){sub(a.c0, b.c0), sub(a.c1, b.c1)};
}

OVERLOADED fp2 mul(fp2 a, fp2 b) {
    fp low = mul(a.c0, b.c0);
    fp high = mul(a.c1, b.c1);
    if (!saves_products()) {
        return (fp2){sub(low, high), add(mul(a.c0, b.c1), mul(a.c1, b.c0))};
    }
    fp all = mul(add(a.c0, a.c1), add(b.c0, b.c1));
    return (fp2){sub(low, high), sub(all, add(low, high))};
}

OVERLOADED fp2 square(fp2 a) {
    return (fp2){mul(add(a.c0, a.c1), sub(a.c0, a.c1)), mul(add(a.c0, a.c0), a.c1)};
}

OVERLOADED fp2 scale(fp2 a, fp factor) {
    return (fp2){mul(a.c0, factor), mul(a.c1, factor)};
}

OVERLOADED fp2 negate(fp2 a) {
    return (fp2){negate(a.c0), negate(a.c1)};
}

OVERLOADED fp2 reduce(fp2 a) {
    return (fp2){reduce(a.c0), reduce(a.c1)};
}

// -1 is no square, so only 0 has the norm 0.
OVERLOADED fp2 ratio(fp2 a, fp2 b) {
    fp norm = add(square(b.c0), square(b.c1));
    fp2 numerator = mul(a, conjugate(b));
    return (fp2){ratio(numerator.c0, norm), ratio(numerator.c1, norm)};
}

OVERLOADED bool is_zero(fp2 reduced) {
    return both(is_zero(reduced.c0), is_zero(reduced.c1));
}

OVERLOADED bool is_reduced(fp2 a) {
    return both(is_reduced(a.c0), is_reduced(a.c1));
}

OVERLOADED fp2 choose(bool first, fp2 a, fp2 b) {
    return (fp2){choose(first, a.c0, b.c0), choose(first, a.c1, b.c1)};
}

OVERLOADED bool equal(fp2 a, fp2 b) {
    return is_zero(sub(a, b));
}

OVERLOADED fp2 conjugate(fp2 a) {
    return (fp2){a.c0, negate(a.c1)};
}

OVERLOADED fp2 times_nonresidue(fp2 a) {
    return (fp2){sub(a.c0, a.c1), add(a.c0, a.c1)};
}

OVERLOADED fp2 frobenius(fp2 a, int power) {
    fp2 factor = {1, 0};
    for (int i = 0; i < power; i++) {
        factor = mul(factor, FROBENIUS_FACTOR);
    }
    return mul(conjugate(a), factor);
}

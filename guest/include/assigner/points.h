// Points for C that know their curve. As an input, each type takes {"curve": [x, y]}, and the
// circuit holds it on the curve.
//
// For each NAME below there is a type assigner_curve_NAME. Its member `point` suits the functions
// of curves.h or bls12_381.h, and these take any of the types:
//
//     assigner_curve_add(a, b)
//     assigner_curve_negate(a)
//     assigner_curve_multiply(a, k)    for an assigner_field_NAME_scalar
//     assigner_curve_equal(a, b)
//     assigner_curve_in_subgroup(a)    whether it is a multiple of the generator
#ifndef ASSIGNER_POINTS_H
#define ASSIGNER_POINTS_H

#include <assigner/bls12_381.h>
#include <assigner/curves.h>
#include <assigner/fields.h>

#define ASSIGNER_DEFINE_CURVE(name, library, plain, in_subgroup)                                   \
    typedef struct assigner_curve_##name {                                                         \
        plain point;                                                                               \
    } assigner_curve_##name;                                                                       \
    ASSIGNER_TYPED assigner_curve_##name assigner_curve_add(assigner_curve_##name a,               \
                                                            assigner_curve_##name b) {             \
        assigner_##library##_add(&a.point, &a.point, &b.point);                                    \
        return a;                                                                                  \
    }                                                                                              \
    ASSIGNER_TYPED assigner_curve_##name assigner_curve_negate(assigner_curve_##name a) {          \
        assigner_##library##_negate(&a.point, &a.point);                                           \
        return a;                                                                                  \
    }                                                                                              \
    ASSIGNER_TYPED assigner_curve_##name assigner_curve_multiply(                                  \
        assigner_curve_##name a, assigner_field_##name##_scalar k) {                               \
        assigner_##library##_multiply(&a.point, &a.point, &k.value);                               \
        return a;                                                                                  \
    }                                                                                              \
    ASSIGNER_TYPED bool assigner_curve_in_subgroup(assigner_curve_##name a) {                      \
        return assigner_##library##_##in_subgroup(&a.point);                                       \
    }                                                                                              \
    __attribute__((overloadable, noinline, optnone, nodebug, unused)) static bool                  \
    assigner_curve_equal(assigner_curve_##name a, assigner_curve_##name b) {                       \
        return (a.point.x == b.point.x) & (a.point.y == b.point.y);                                \
    }

ASSIGNER_DEFINE_CURVE(pallas, pallas, assigner_point, contains)
ASSIGNER_DEFINE_CURVE(vesta, vesta, assigner_point, contains)
ASSIGNER_DEFINE_CURVE(curve25519, ed25519, assigner_point, in_subgroup)
ASSIGNER_DEFINE_CURVE(bls12381, bls12381, assigner_g1, in_g1)

// The twins of assigner_g2 and assigner_gt. As inputs, only their lanes are checked.
typedef struct assigner_vector_g2 {
    assigner_field_bls12381_base lanes[4];
} assigner_vector_g2;

typedef struct assigner_vector_gt {
    assigner_field_bls12381_base lanes[12];
} assigner_vector_gt;

// Fails unless q is in G2.
ASSIGNER_TYPED assigner_vector_gt assigner_curve_pair(assigner_curve_bls12381 p,
                                                      assigner_vector_g2 q) {
    assigner_vector_gt result;
    assigner_bls12381_pair((assigner_gt *)&result, &p.point, (const assigner_g2 *)&q);
    return result;
}

#endif

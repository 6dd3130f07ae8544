// Points of Pallas, Vesta, Ed25519, secp256k1 and P-256, in a circuit over any field.
//
// For each CURVE of pallas, vesta, ed25519, secp256k1 and p256:
//
//     assigner_CURVE_add(&sum, &a, &b)               complete: any two points of the curve
//     assigner_CURVE_negate(&result, &a)
//     assigner_CURVE_multiply(&result, &a, &scalar)  any scalar; far smaller if `a` is a constant
//     assigner_CURVE_contains(&a)                    whether `a` is a point of the curve
//     assigner_CURVE_generator
//
// Results may alias operands. Test a point that comes from an input with `contains`: for other
// bytes a function may fail or give a meaningless result, though never one that a prover can
// choose.
//
// A point of Ed25519 may still lie outside the subgroup of prime order, which `in_subgroup` tests.
#ifndef ASSIGNER_CURVES_H
#define ASSIGNER_CURVES_H

#include <assigner/modular.h>

// clang-format off
#define ASSIGNER_SECP256K1_BASE ((assigner_uint256)ASSIGNER_WIDE(0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f))
#define ASSIGNER_SECP256K1_SCALAR ((assigner_uint256)ASSIGNER_WIDE(0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141))
#define ASSIGNER_P256_BASE ((assigner_uint256)ASSIGNER_WIDE(0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff))
#define ASSIGNER_P256_SCALAR ((assigner_uint256)ASSIGNER_WIDE(0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551))
// clang-format on

#ifdef __cplusplus
extern "C" {
#endif

// Affine, with coordinates below the modulus. The identity is (0, 1) on every curve. As an operand
// on Pallas, Vesta or secp256k1, (0, 0) stands for it too, though `contains` refuses that.
typedef struct {
    assigner_uint256 x, y;
} assigner_point;

#define ASSIGNER_DECLARE_CURVE(curve)                                                              \
    extern const assigner_point assigner_##curve##_generator;                                      \
    void assigner_##curve##_add(assigner_point *sum, const assigner_point *a,                      \
                                const assigner_point *b);                                          \
    void assigner_##curve##_negate(assigner_point *result, const assigner_point *a);               \
    void assigner_##curve##_multiply(assigner_point *result, const assigner_point *a,              \
                                     const assigner_uint256 *scalar);                              \
    bool assigner_##curve##_contains(const assigner_point *a)

ASSIGNER_DECLARE_CURVE(pallas);
ASSIGNER_DECLARE_CURVE(vesta);
ASSIGNER_DECLARE_CURVE(ed25519);
ASSIGNER_DECLARE_CURVE(secp256k1);
ASSIGNER_DECLARE_CURVE(p256);

// Whether `a` is a multiple of the generator, as an eighth of Ed25519's points are. Exact for any
// bytes. The other four curves have prime order, so there `contains` says the same.
bool assigner_ed25519_in_subgroup(const assigner_point *a);

#ifdef __cplusplus
}
#endif

#endif

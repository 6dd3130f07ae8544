// Field elements for C. As an input or result, each type is the field that its name says: it takes
// {"field": ...}, and the circuit holds it below the modulus.
//
// For each NAME below there is a type assigner_field_NAME, and assigner_field_NAME_of(integer),
// which reduces. These take any of the types:
//
//     assigner_field_add(a, b), _sub, _mul    assigner_field_div(a, b) fails if b is 0
//     assigner_field_negate(a)                assigner_field_equal(a, b)
//
// A struct named assigner_vector_ANYTHING that holds one array of elements takes {"vector": ...}.
#ifndef ASSIGNER_FIELDS_H
#define ASSIGNER_FIELDS_H

#include <assigner/modular.h>

#define ASSIGNER_TYPED __attribute__((overloadable, always_inline, nodebug, unused)) static inline

#define ASSIGNER_FIELD_OPERATION(type, operation, modulus)                                         \
    ASSIGNER_TYPED type assigner_field_##operation(type a, type b) {                               \
        a.value = assigner_mod_##operation(a.value, b.value, modulus);                             \
        return a;                                                                                  \
    }

// The test is hidden from the optimiser, which would join two tests for zero by a bitwise OR.
#define ASSIGNER_DEFINE_FIELD(type, word, modulus)                                                 \
    typedef struct type {                                                                          \
        word value;                                                                                \
    } type;                                                                                        \
    ASSIGNER_TYPED type type##_of(word integer) {                                                  \
        type result = {assigner_mod_add(integer, (word)0, modulus)};                               \
        return result;                                                                             \
    }                                                                                              \
    ASSIGNER_FIELD_OPERATION(type, add, modulus)                                                   \
    ASSIGNER_FIELD_OPERATION(type, sub, modulus)                                                   \
    ASSIGNER_FIELD_OPERATION(type, mul, modulus)                                                   \
    ASSIGNER_FIELD_OPERATION(type, div, modulus)                                                   \
    ASSIGNER_TYPED type assigner_field_negate(type a) {                                            \
        a.value = assigner_mod_sub((word)0, a.value, modulus);                                     \
        return a;                                                                                  \
    }                                                                                              \
    __attribute__((overloadable, noinline, optnone, nodebug, unused)) static bool                  \
    assigner_field_equal(type a, type b) {                                                         \
        return a.value == b.value;                                                                 \
    }

ASSIGNER_DEFINE_FIELD(assigner_field_pallas_base, assigner_uint256, ASSIGNER_PALLAS_BASE)
ASSIGNER_DEFINE_FIELD(assigner_field_pallas_scalar, assigner_uint256, ASSIGNER_PALLAS_SCALAR)
ASSIGNER_DEFINE_FIELD(assigner_field_vesta_base, assigner_uint256, ASSIGNER_VESTA_BASE)
ASSIGNER_DEFINE_FIELD(assigner_field_vesta_scalar, assigner_uint256, ASSIGNER_VESTA_SCALAR)
ASSIGNER_DEFINE_FIELD(assigner_field_curve25519_base, assigner_uint256, ASSIGNER_ED25519_BASE)
ASSIGNER_DEFINE_FIELD(assigner_field_curve25519_scalar, assigner_uint256, ASSIGNER_ED25519_SCALAR)
ASSIGNER_DEFINE_FIELD(assigner_field_bls12381_base, assigner_uint384, ASSIGNER_BLS12381_BASE)
ASSIGNER_DEFINE_FIELD(assigner_field_bls12381_scalar, assigner_uint256, ASSIGNER_BLS12381_SCALAR)
ASSIGNER_DEFINE_FIELD(assigner_field_bn254_scalar, assigner_uint256, ASSIGNER_BN254_SCALAR)
ASSIGNER_DEFINE_FIELD(assigner_field_goldilocks64_base, assigner_uint256, ASSIGNER_GOLDILOCKS)

#endif

// The arithmetic behind guest/rust/fields.rs, since Rust has no integer as wide as an element.
#include <assigner/modular.h>

#define OPERATION(name, type, modulus, operation)                                                  \
    void __assigner_##name##_##operation(type *result, const type *a, const type *b) {             \
        *result = assigner_mod_##operation(*a, *b, modulus);                                       \
    }

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them
#define FIELD(name, type, modulus)                                                                 \
    OPERATION(name, type, modulus, add)                                                            \
    OPERATION(name, type, modulus, sub)                                                            \
    OPERATION(name, type, modulus, mul)                                                            \
    OPERATION(name, type, modulus, div)                                                            \
    bool __assigner_##name##_equal(const type *a, const type *b) {                                 \
        return *a == *b;                                                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)

FIELD(pallas_base, assigner_uint256, ASSIGNER_PALLAS_BASE)
FIELD(pallas_scalar, assigner_uint256, ASSIGNER_PALLAS_SCALAR)
FIELD(vesta_base, assigner_uint256, ASSIGNER_VESTA_BASE)
FIELD(vesta_scalar, assigner_uint256, ASSIGNER_VESTA_SCALAR)
FIELD(curve25519_base, assigner_uint256, ASSIGNER_ED25519_BASE)
FIELD(curve25519_scalar, assigner_uint256, ASSIGNER_ED25519_SCALAR)
FIELD(bls12381_base, assigner_uint384, ASSIGNER_BLS12381_BASE)
FIELD(bls12381_scalar, assigner_uint256, ASSIGNER_BLS12381_SCALAR)
FIELD(bn254_scalar, assigner_uint256, ASSIGNER_BN254_SCALAR)

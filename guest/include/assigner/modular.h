// Arithmetic modulo any number, on 256-, 384- and 2048-bit integers.
//
// Operands need not be reduced; results are. Modulo the circuit's own prime a product is one
// constraint. Modulo anything else the values become limbs, sums are free, and a result is brought
// fully below the modulus only where the program looks at it.
#ifndef ASSIGNER_MODULAR_H
#define ASSIGNER_MODULAR_H

#include <stdbool.h>
#include <stddef.h>

typedef unsigned _BitInt(256) assigner_uint256;
typedef unsigned _BitInt(384) assigner_uint384;
typedef unsigned _BitInt(2048) assigner_uint2048;

// A literal of any width.
#ifdef __cplusplus
#define ASSIGNER_WIDE(digits) digits##__uwb
#else
#define ASSIGNER_WIDE(digits) digits##uwb
#endif

// clang-format off
#define ASSIGNER_PALLAS_BASE ((assigner_uint256)ASSIGNER_WIDE(0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001))
#define ASSIGNER_PALLAS_SCALAR ((assigner_uint256)ASSIGNER_WIDE(0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001))
#define ASSIGNER_ED25519_BASE ((assigner_uint256)ASSIGNER_WIDE(0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed))
#define ASSIGNER_ED25519_SCALAR ((assigner_uint256)ASSIGNER_WIDE(0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed))
#define ASSIGNER_BLS12381_BASE ((assigner_uint384)ASSIGNER_WIDE(0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab))
#define ASSIGNER_BLS12381_SCALAR ((assigner_uint256)ASSIGNER_WIDE(0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001))
#define ASSIGNER_BN254_SCALAR ((assigner_uint256)ASSIGNER_WIDE(0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001))
// clang-format on
#define ASSIGNER_GOLDILOCKS ((assigner_uint256)0xffffffff00000001U)
#define ASSIGNER_VESTA_BASE ASSIGNER_PALLAS_SCALAR
#define ASSIGNER_VESTA_SCALAR ASSIGNER_PALLAS_BASE

#ifdef __ASSIGNER__

#ifdef __cplusplus
extern "C" {
#endif

// Each pointer is to `size` bytes, of any alignment. Never defined: the optimiser would turn a
// visible reduction into a comparison and a subtraction, which cost far more in a circuit.
typedef void assigner_mod_operation(void *result, const void *a, const void *b, const void *modulus,
                                    size_t size);
assigner_mod_operation __assigner_mod_add, __assigner_mod_sub, __assigner_mod_mul,
    __assigner_mod_div, __assigner_mod_ratio;

#ifdef __cplusplus
}
#endif

#define ASSIGNER_MOD_OPERATION(type, name)                                                         \
    __attribute__((overloadable, always_inline, nodebug)) static inline type assigner_mod_##name(  \
        type a, type b, type modulus) {                                                            \
        type result;                                                                               \
        __assigner_mod_##name(&result, &a, &b, &modulus, sizeof result);                           \
        return result;                                                                             \
    }

// Defines these for an unsigned type, each as f(a, b, modulus):
//   assigner_mod_add, _sub, _mul   the modulus may be an input, but not 0
//   assigner_mod_div               fails if b is 0; the modulus is a constant prime
//   assigner_mod_ratio             the same, and cheaper if a is a constant. Inside the run-time
//                                  library b is not tested, and the prover chooses 0 / 0.
#define ASSIGNER_DEFINE_MODULAR(type)                                                              \
    ASSIGNER_MOD_OPERATION(type, add)                                                              \
    ASSIGNER_MOD_OPERATION(type, sub)                                                              \
    ASSIGNER_MOD_OPERATION(type, mul)                                                              \
    ASSIGNER_MOD_OPERATION(type, div)                                                              \
    ASSIGNER_MOD_OPERATION(type, ratio)

#else
#include <assigner/modular_native.h>
#endif

ASSIGNER_DEFINE_MODULAR(assigner_uint256)
ASSIGNER_DEFINE_MODULAR(assigner_uint384)
ASSIGNER_DEFINE_MODULAR(assigner_uint2048)

#endif

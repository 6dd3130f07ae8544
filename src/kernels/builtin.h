// The fields whose kernels are compiled at build time.
#ifndef ASSIGNER_KERNELS_BUILTIN_H
#define ASSIGNER_KERNELS_BUILTIN_H

#include "kernels/host.h"
#include "kernels/table.h"

// X(symbol, name, modulus)
#define BUILTIN_FIELDS(X)                                                                          \
    X(pallas, "pallas", "0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001")      \
    X(vesta, "vesta", "0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001")        \
    X(ed25519, "ed25519", "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed")    \
    X(bls12381, "bls12381",                                                                        \
      "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"                                         \
      "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab")                                          \
    X(bn254, "bn254", "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001")        \
    X(bls12381_scalar, "bls12381-scalar",                                                          \
      "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001")

typedef struct {
    const char *name;
    const char *modulus;
    const FieldKernels *variants[KERNEL_VARIANT_COUNT]; // NULL for another architecture's
} BuiltinField;

// NULL past the last one.
const BuiltinField *builtin_field(size_t index);

#endif

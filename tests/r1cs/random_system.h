// A random system with a witness that satisfies it, worked out with GMP.
#ifndef ASSIGNER_TESTS_R1CS_RANDOM_SYSTEM_H
#define ASSIGNER_TESTS_R1CS_RANDOM_SYSTEM_H

#include "backend/r1cs/system.h"

// Wires below this are free. Constraint i is the first to use wire FREE_WIRES + i, and defines it.
enum { FREE_WIRES = 4 };

typedef struct {
    Field *field;
    R1cs system;
    R1csWitness witness;
    Limb *values;
} RandomSystem;

// The result must stay where it is, since its witness points at it.
void random_system_make(RandomSystem *made, const char *modulus, uint32_t constraints);
void random_system_free(RandomSystem *made);

#define SMALL_PRIME "0xffffffff00000001"
#define BN254_ORDER "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001"
#define THREE_LIMB_PRIME "0x3fffffffffffffffffffffffffffffffb"

#endif

// Gives two functions of bits one wire and one constraint, where only their weighted sum is used.
#ifndef ASSIGNER_BACKEND_R1CS_PACK_PACK_H
#define ASSIGNER_BACKEND_R1CS_PACK_PACK_H

#include "circuit/builder.h"

// Rewrites the builder's equations, which must be all of its constraints. The new ones have the
// same solutions on the kept wires, wherever the `given_bits`, which must be among those, are 0 or
// 1. Errors are left in the builder's `diag`.
void r1cs_pack(Builder *builder, const Wire *kept, size_t kept_count, const WireList *given_bits);

// The wire w if the equation is w * w = w, or else NO_WIRE.
Wire r1cs_checked_bit(Form zero);

#endif

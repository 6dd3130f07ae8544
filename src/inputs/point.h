// Points as inputs.
#ifndef ASSIGNER_INPUTS_POINT_H
#define ASSIGNER_INPUTS_POINT_H

#include <gmp.h>

#include "ir/ir.h"

// Whether the point is on the curve of its type. A Weierstrass identity spelled (0, 0) becomes
// (0, 1), so that both spellings give the same public values.
bool point_accept(const IrType *type, const mpz_t x, mpz_t y);

#endif

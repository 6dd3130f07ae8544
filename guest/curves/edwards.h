// The curve of Ed25519: -x^2 + y^2 = 1 + d x^2 y^2, with d = -121665 / 121666 (RFC 8032).
// Formulas are scaled by 121666, since a small multiple needs no reduction and one of d would.
#ifndef ASSIGNER_GUEST_CURVES_EDWARDS_H
#define ASSIGNER_GUEST_CURVES_EDWARDS_H

#include "field.h"

#define P25519 ASSIGNER_ED25519_BASE

enum { MINUS_D_NUMERATOR = 121665, D_DENOMINATOR = 121666, COFACTOR_BITS = 3, MOST_MULTIPLES = 2 };

typedef struct {
    Point point; // on the curve
    Element scalar;
} Multiple;

// For a point of the curve.
Point __assigner_edwards_double(Point point, unsigned times);

// Whether eight times it is the identity, for a point of the curve with a reduced y.
bool __assigner_edwards_has_small_order(Point point);

// The sum of up to MOST_MULTIPLES multiples, which share their doublings. Scalars are below 2^bits.
Point __assigner_edwards_combine(const Multiple *multiples, unsigned count, unsigned bits);

#endif

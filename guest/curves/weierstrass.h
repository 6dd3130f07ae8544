// Curves y^2 = x^3 + ax + b of prime order. None of them has a point with y = 0, or the point (0,
// 1).
#ifndef ASSIGNER_GUEST_CURVES_WEIERSTRASS_H
#define ASSIGNER_GUEST_CURVES_WEIERSTRASS_H

#include "field.h"

typedef _BitInt(136) LatticeEntry;

// Where a = 0: lambda * (x, y) = (beta * x, y), with lambda^2 + lambda + 1 = 0 modulo the order.
typedef struct {
    Element beta;
    Element lambda;
    LatticeEntry
        basis[2][2];    // short rows (u, v) with u + lambda * v = 0; the determinant is the order
    unsigned half_bits; // 2^half_bits exceeds the sum of the magnitudes in either column
} Endomorphism;

typedef struct {
    Element p;
    Element a;
    Element b;
    Element order;
    unsigned order_bits;
    bool has_zero_x; // whether b is a square
    const Point *generator;
    const Endomorphism *endomorphism; // or null
} Weierstrass;

bool __assigner_weierstrass_is_identity(const Weierstrass *curve, Point point);

// Whether the equation holds, as it does not for the identity.
bool __assigner_weierstrass_solves(const Weierstrass *curve, Point point);

Point __assigner_weierstrass_add(const Weierstrass *curve, Point a, Point b);
Point __assigner_weierstrass_multiply(const Weierstrass *curve, Point point, Element scalar);

// The sum of a and b, given the slope of their line. Its y depends on b's alone, so that in a chain
// of additions to `a` each y is used once, and is never reduced.
static inline Point along_slope(Element p, Point a, Point b, Element slope) {
    Element x = sub(p, mul(p, slope, slope), add(p, a.x, b.x));
    return (Point){x, sub(p, mul(p, slope, sub(p, b.x, x)), b.y)};
}

static inline Element tangent_rise(const Weierstrass *curve, Element x) {
    return add(curve->p, mul(curve->p, mul(curve->p, x, 3), x), curve->a);
}

#endif

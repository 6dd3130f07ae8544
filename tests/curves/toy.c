// A curve so small that a test can try every scalar and every hint. Its order, 3079, is just above
// 3 * 4^5, the least for which halves of 7 bits are safe.
#include "../../guest/curves/weierstrass.h"

static const Point GENERATOR = {3, 1325};

static const Endomorphism MAP = {
    .beta = 2066, .lambda = 546, .basis = {{-45, 17}, {-17, -62}}, .half_bits = 7};

static void multiply(Point *result, const Point *a, const Element *scalar,
                     const Endomorphism *map) {
    Weierstrass curve = {.p = 3001,
                         .b = 13,
                         .order = 3079,
                         .order_bits = 12,
                         .generator = &GENERATOR,
                         .endomorphism = map};
    *result = __assigner_weierstrass_multiply(&curve, *a, *scalar);
}

void assigner_toy_multiply(Point *result, const Point *a, const Element *scalar) {
    multiply(result, a, scalar, nullptr);
}

void assigner_toy_halves_multiply(Point *result, const Point *a, const Element *scalar) {
    multiply(result, a, scalar, &MAP);
}

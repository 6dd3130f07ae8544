// The operations of zkLLVM's IR that are more than a call of a public function. The loader calls
// these by name.
#include <assigner/bls12_381.h>
#include <assigner/poseidon.h>
#include <assigner/sha2.h>

#include "element.h"

// Zeroed memory holds (0, 0), which zkLLVM takes for the identity of a Weierstrass curve. These
// have no point of order two, so no other point has y = 0.
#define RESPELL(point) ((typeof(point)){(point).x, (point).y == 0 ? 1 : (point).y})
#define AS_IS(point) (point)

// OPERAND is AS_IS too where the curve's own arithmetic takes both spellings.
#define DEFINE_OPERATIONS(curve, Point, READ, OPERAND, order)                                      \
    void __assigner_##curve##_init(Point *result, const typeof(result->x) *x,                      \
                                   const typeof(result->x) *y) {                                   \
        *result = READ(((Point){*x, *y}));                                                         \
        REQUIRE(assigner_##curve##_contains(result), "curve_init: the point is not on the curve"); \
    }                                                                                              \
    void __assigner_##curve##_add(Point *result, const Point *a, const Point *b) {                 \
        Point operands[] = {OPERAND(*a), OPERAND(*b)};                                             \
        assigner_##curve##_add(result, operands, operands + 1);                                    \
    }                                                                                              \
    void __assigner_##curve##_sub(Point *result, const Point *a, const Point *b) {                 \
        Point operands[] = {OPERAND(*a), OPERAND(*b)};                                             \
        assigner_##curve##_negate(operands + 1, operands + 1);                                     \
        assigner_##curve##_add(result, operands, operands + 1);                                    \
    }                                                                                              \
    void __assigner_##curve##_cmul(Point *result, const Point *a, const Element *scalar) {         \
        Point operand = OPERAND(*a);                                                               \
        assigner_##curve##_multiply(result, &operand, scalar);                                     \
    }                                                                                              \
    void __assigner_##curve##_cdiv(Point *result, const Point *a, const Element *scalar) {         \
        Element inverse = assigner_mod_div((Element)1, *scalar, order);                            \
        __assigner_##curve##_cmul(result, a, &inverse);                                            \
    }                                                                                              \
    bool __assigner_##curve##_eq(const Point *a, const Point *b) {                                 \
        return (a->x == b->x) & (READ(*a).y == READ(*b).y);                                        \
    }                                                                                              \
    bool __assigner_##curve##_ne(const Point *a, const Point *b) {                                 \
        return !__assigner_##curve##_eq(a, b);                                                     \
    }

DEFINE_OPERATIONS(pallas, assigner_point, RESPELL, AS_IS, ASSIGNER_PALLAS_SCALAR)
DEFINE_OPERATIONS(vesta, assigner_point, RESPELL, AS_IS, ASSIGNER_VESTA_SCALAR)
DEFINE_OPERATIONS(ed25519, assigner_point, AS_IS, AS_IS, ASSIGNER_ED25519_SCALAR)
DEFINE_OPERATIONS(bls12381, assigner_g1, RESPELL, RESPELL, ASSIGNER_BLS12381_SCALAR)

void __assigner_bls12381_pair(assigner_gt *result, const assigner_g1 *p, const assigner_g2 *q) {
    assigner_g1 point = RESPELL(*p);
    assigner_bls12381_pair(result, &point, q);
}

bool __assigner_bls12381_in_g1(const assigner_g1 *p) {
    assigner_g1 point = RESPELL(*p);
    return assigner_bls12381_in_g1(&point);
}

void __assigner_poseidon(Element result[3], const Element state[3]) {
    for (size_t i = 0; i < 3; i++) {
        result[i] = state[i];
    }
    assigner_poseidon_pallas(result);
}

void __assigner_sha256_bls12381(assigner_uint384 digest[2], const assigner_uint384 a[2],
                                const assigner_uint384 b[2]) {
    enum { LANE_BITS = 128 };
    const assigner_uint384 wide[] = {a[0], a[1], b[0], b[1]};
    Element lanes[4];
    for (size_t i = 0; i < 4; i++) {
        REQUIRE(wide[i] >> LANE_BITS == 0, "sha2_256: a lane has more than 128 bits");
        lanes[i] = (unsigned __int128)wide[i];
    }
    assigner_sha256_blocks(lanes, lanes, lanes + 2);
    digest[0] = lanes[0];
    digest[1] = lanes[1];
}

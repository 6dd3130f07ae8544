#include "groups.h"

typedef g2_point point;
typedef fp2 coordinate;
typedef assigner_g2 encoded;

#define ZERO ((fp2){0, 0})
#define ONE ((fp2){1, 0})
#define CURVE_B ((fp2){4, 4})
#define GENERATOR assigner_bls12381_g2_generator

// clang-format off
const assigner_g2 assigner_bls12381_g2_generator = {{
    FP(0x024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8),
    FP(0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e),
    FP(0x0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801),
    FP(0x0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be),
}};
// clang-format on

static point unpack(const encoded *a) {
    return (point){{a->lanes[0], a->lanes[1]}, {a->lanes[2], a->lanes[3]}, false};
}

static encoded pack(coordinate x, coordinate y) {
    return (encoded){{x.c0, x.c1, y.c0, y.c1}};
}

#include "group_law.h"

// Frobenius's map on the twist, (x, y) -> (conj(x) / w^(2p - 2), conj(y) / w^(3p - 3)), multiplies
// G2 by z. It satisfies t^2 - (z + 1) t + p = 0, so any point that it multiplies by z is killed by
// p - z. The greatest common divisor of that and the twist's order is r.
OVERLOADED bool in_subgroup(g2_point a, g2_point multiple) {
    bool matches = both(equal(conjugate(a.x), frobenius(conjugate(multiple.x), 2)),
                        equal(conjugate(a.y), frobenius(conjugate(negate(multiple.y)), 3)));
    return either(a.is_identity, both(matches, !multiple.is_identity));
}

void assigner_bls12381_g2_add(assigner_g2 *sum, const assigner_g2 *a, const assigner_g2 *b) {
    coordinate slope;
    store(sum, add(require(a), require(b), &slope));
}

void assigner_bls12381_g2_negate(assigner_g2 *result, const assigner_g2 *a) {
    store(result, negate(require(a)));
}

void assigner_bls12381_g2_multiply(assigner_g2 *result, const assigner_g2 *a,
                                   const assigner_uint256 *scalar) {
    store(result, multiply(require(a), scalar));
}

bool assigner_bls12381_g2_contains(const assigner_g2 *a) {
    point loaded;
    return load(&loaded, a);
}

bool assigner_bls12381_in_g2(const assigner_g2 *q) {
    point loaded;
    bool is_point = load(&loaded, q);
    return both(is_point, in_subgroup(loaded, times_parameter(loaded)));
}

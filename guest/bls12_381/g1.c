#include "groups.h"

typedef g1_point point;
typedef fp coordinate;
typedef assigner_g1 encoded;

#define ZERO FP(0)
#define ONE FP(1)
#define CURVE_B FP(4)
#define GENERATOR assigner_bls12381_g1_generator

// clang-format off
const assigner_g1 assigner_bls12381_g1_generator = {
    FP(0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb),
    FP(0x08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1),
};

static const fp CUBE_ROOT_OF_ONE = FP(0x5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a00022e01fffffffefffe);
// clang-format on

static point unpack(const encoded *a) {
    return (point){a->x, a->y, false};
}

static encoded pack(coordinate x, coordinate y) {
    return (encoded){x, y};
}

#include "group_law.h"

// The map (x, y) -> (CUBE_ROOT_OF_ONE x, y) multiplies G1 by -z^2. It satisfies t^2 + t + 1 = 0, so
// any point that it multiplies by -z^2 is killed by z^4 - z^2 + 1, which is r.
OVERLOADED bool in_subgroup(g1_point a) {
    point multiple = times_parameter(times_parameter(a));
    bool matches =
        both(equal(multiple.x, mul(a.x, CUBE_ROOT_OF_ONE)), equal(multiple.y, negate(a.y)));
    return either(a.is_identity, both(matches, !multiple.is_identity));
}

void assigner_bls12381_add(assigner_g1 *sum, const assigner_g1 *a, const assigner_g1 *b) {
    coordinate slope;
    store(sum, add(require(a), require(b), &slope));
}

void assigner_bls12381_negate(assigner_g1 *result, const assigner_g1 *a) {
    store(result, negate(require(a)));
}

void assigner_bls12381_multiply(assigner_g1 *result, const assigner_g1 *a,
                                const assigner_uint256 *scalar) {
    store(result, multiply(require(a), scalar));
}

bool assigner_bls12381_contains(const assigner_g1 *a) {
    point loaded;
    return load(&loaded, a);
}

bool assigner_bls12381_in_g1(const assigner_g1 *p) {
    point loaded;
    bool is_point = load(&loaded, p);
    return both(is_point, in_subgroup(loaded));
}

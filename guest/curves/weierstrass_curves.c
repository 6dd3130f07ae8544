// The constants of each Weierstrass curve, and its public functions. Pallas and Vesta are Zcash's
// Pasta curves; secp256k1 and P-256 are from SEC 2.
#include "weierstrass.h"

static bool contains(const Weierstrass *curve, Point point) {
    bool is_identity = is_exactly_identity(point);
    bool solves = __assigner_weierstrass_solves(curve, point);
    return (point.x < curve->p) & (point.y < curve->p) & (is_identity | solves);
}

static Point negate(const Weierstrass *curve, Point point) {
    bool is_identity = __assigner_weierstrass_is_identity(curve, point);
    return (Point){add(curve->p, point.x, 0), choose(is_identity, 1, sub(curve->p, 0, point.y))};
}

#define DEFINE_CURVE(name, curve)                                                                  \
    void assigner_##name##_add(Point *sum, const Point *a, const Point *b) {                       \
        *sum = __assigner_weierstrass_add(&curve, *a, *b);                                         \
    }                                                                                              \
    void assigner_##name##_negate(Point *result, const Point *a) {                                 \
        *result = negate(&curve, *a);                                                              \
    }                                                                                              \
    void assigner_##name##_multiply(Point *result, const Point *a, const Element *scalar) {        \
        *result = __assigner_weierstrass_multiply(&curve, *a, *scalar);                            \
    }                                                                                              \
    bool assigner_##name##_contains(const Point *a) {                                              \
        return contains(&curve, *a);                                                               \
    }

const Point assigner_pallas_generator = {ASSIGNER_PALLAS_BASE - 1, 2};

static const Endomorphism PALLAS_MAP = {
    .beta = 0x12ccca834acdba712caad5dc57aab1b01d1f8bd237ad31491dad5ebdfdfe4ab9uwb,
    .lambda = 0x6819a58283e528e511db4d81cf70f5a0fed467d47c033af2aa9d2e050aa0e4fuwb,
    .basis = {{0x49e69d1640a899538cb1279300000000wb, 0x93cd3a2c8198e2690c7c095a00000001wb},
              {-0x49e69d1640f049157fcae1c700000001wb, 0x49e69d1640a899538cb1279300000000wb}},
    .half_bits = 128,
};

static const Weierstrass PALLAS = {
    .p = ASSIGNER_PALLAS_BASE,
    .b = 5,
    .order = ASSIGNER_PALLAS_SCALAR,
    .order_bits = 255,
    .generator = &assigner_pallas_generator,
    .endomorphism = &PALLAS_MAP,
};

DEFINE_CURVE(pallas, PALLAS)

const Point assigner_vesta_generator = {ASSIGNER_VESTA_BASE - 1, 2};

static const Endomorphism VESTA_MAP = {
    .beta = 0x397e65a7d7c1ad71aee24b27e308f0a61259527ec1d4752e619d1840af55f1b1uwb,
    .lambda = 0x2d33357cb532458ed3552a23a8554e5005270d29d19fc7d27b7fd22f0201b547uwb,
    .basis = {{0x49e69d1640a899538cb1279300000001wb, -0x49e69d1640f049157fcae1c700000000wb},
              {0x93cd3a2c8198e2690c7c095a00000001wb, 0x49e69d1640a899538cb1279300000001wb}},
    .half_bits = 128,
};

static const Weierstrass VESTA = {
    .p = ASSIGNER_VESTA_BASE,
    .b = 5,
    .order = ASSIGNER_VESTA_SCALAR,
    .order_bits = 255,
    .generator = &assigner_vesta_generator,
    .endomorphism = &VESTA_MAP,
};

DEFINE_CURVE(vesta, VESTA)

const Point assigner_secp256k1_generator = {
    0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798uwb,
    0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8uwb,
};

static const Endomorphism SECP256K1_MAP = {
    .beta = 0x851695d49a83f8ef919bb86153cbcb16630fb68aed0a766a3ec693d68e6afa40uwb,
    .lambda = 0xac9c52b33fa3cf1f5ad9e3fd77ed9ba4a880b9fc8ec739c2e0cfc810b51283ceuwb,
    .basis = {{0x3086d221a7d46bcde86c90e49284eb15wb, 0x114ca50f7a8e2f3f657c1108d9d44cfd8wb},
              {-0xe4437ed6010e88286f547fa90abfe4c3wb, 0x3086d221a7d46bcde86c90e49284eb15wb}},
    .half_bits = 129,
};

static const Weierstrass SECP256K1 = {
    .p = ASSIGNER_SECP256K1_BASE,
    .b = 7,
    .order = ASSIGNER_SECP256K1_SCALAR,
    .order_bits = 256,
    .generator = &assigner_secp256k1_generator,
    .endomorphism = &SECP256K1_MAP,
};

DEFINE_CURVE(secp256k1, SECP256K1)

const Point assigner_p256_generator = {
    0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296uwb,
    0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5uwb,
};

static const Weierstrass P256 = {
    .p = ASSIGNER_P256_BASE,
    .a = ASSIGNER_P256_BASE - 3,
    .b = 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604buwb,
    .order = ASSIGNER_P256_SCALAR,
    .order_bits = 256,
    .generator = &assigner_p256_generator,
    .has_zero_x = true,
};

DEFINE_CURVE(p256, P256)

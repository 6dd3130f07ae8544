// An entry for each function of curves.h and signatures.h. CURVE names the curve.
#include <assigner/signatures.h>

#define JOIN(curve, name) assigner_##curve##_##name
#define EXPAND(curve, name) JOIN(curve, name)
#define CALL(name) EXPAND(CURVE, name)
#define PRIVATE [[private_input]]

typedef assigner_point Point;

Point sum(PRIVATE Point a, PRIVATE Point b) {
    CALL(add)(&a, &a, &b);
    return a;
}

Point negative(PRIVATE Point a) {
    CALL(negate)(&a, &a);
    return a;
}

bool contains(PRIVATE Point a) {
    return CALL(contains)(&a);
}

bool in_subgroup(PRIVATE Point a) {
    return assigner_ed25519_in_subgroup(&a);
}

Point multiple(PRIVATE Point a, PRIVATE assigner_uint256 scalar) {
    CALL(multiply)(&a, &a, &scalar);
    return a;
}

Point multiple_of_generator(PRIVATE assigner_uint256 scalar) {
    Point result;
    CALL(multiply)(&result, &CALL(generator), &scalar);
    return result;
}

// (a + b) * scalar, or else a.
Point guarded(PRIVATE bool is_taken, PRIVATE Point a, PRIVATE Point b,
              PRIVATE assigner_uint256 scalar) {
    if (is_taken) {
        CALL(add)(&a, &a, &b);
        CALL(multiply)(&a, &a, &scalar);
    }
    return a;
}

bool ed25519(PRIVATE const uint8_t *key, PRIVATE const uint8_t *message, PRIVATE size_t size,
             PRIVATE const uint8_t *signature) {
    return assigner_ed25519_verify(key, message, size, signature);
}

bool secp256k1(PRIVATE Point key, PRIVATE const uint8_t *digest, PRIVATE const uint8_t *signature) {
    return assigner_secp256k1_verify(&key, digest, signature);
}

bool p256(PRIVATE Point key, PRIVATE const uint8_t *digest, PRIVATE const uint8_t *signature) {
    return assigner_p256_verify(&key, digest, signature);
}

bool rsa2048(PRIVATE const uint8_t *modulus, PRIVATE const uint8_t *digest,
             PRIVATE const uint8_t *signature) {
    return assigner_rsa2048_verify(modulus, digest, signature);
}

int guarded_verdicts(PRIVATE bool is_taken, PRIVATE const uint8_t *key,
                     PRIVATE const uint8_t *message, PRIVATE const uint8_t *signature,
                     PRIVATE const uint8_t *ecdsa, PRIVATE const uint8_t *modulus,
                     PRIVATE const uint8_t *digest, PRIVATE const uint8_t *rsa) {
    if (!is_taken) {
        return 0;
    }
    return assigner_ed25519_verify(key, message, 2, signature) +
           assigner_secp256k1_verify(&assigner_secp256k1_generator, digest, ecdsa) +
           assigner_rsa2048_verify(modulus, digest, rsa);
}

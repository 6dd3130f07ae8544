// ECDSA verification. An invalid operand gives way to a valid one, so that nothing fails on it.
#include <assigner/signatures.h>

#include "../curves/field.h"
#include "bytes.h"

typedef struct {
    Element order;
    const Point *generator;
    bool (*contains)(const Point *a);
    void (*sum)(Point *sum, const Point *a, const Point *b);
    void (*multiply)(Point *result, const Point *a, const Element *scalar);
} Group;

static const Group SECP256K1 = {ASSIGNER_SECP256K1_SCALAR, &assigner_secp256k1_generator,
                                assigner_secp256k1_contains, assigner_secp256k1_add,
                                assigner_secp256k1_multiply};

static const Group P256 = {ASSIGNER_P256_SCALAR, &assigner_p256_generator, assigner_p256_contains,
                           assigner_p256_add, assigner_p256_multiply};

static Element read_number(const uint8_t bytes[32]) {
    Element number;
    read_big_endian(&number, bytes, sizeof number);
    return number;
}

static bool is_scalar(Element number, Element order) {
    return both(!is_zero(number), number < order);
}

static bool verify(const Group *group, const Point *key, const uint8_t digest[32],
                   const uint8_t signature[64]) {
    Element n = group->order;
    Element r = read_number(signature);
    Element s = read_number(signature + 32);
    bool is_key = both(group->contains(key), !is_exactly_identity(*key));
    bool is_in_range = both(is_scalar(r, n), is_scalar(s, n));

    // The divisor is between 1 and n - 1, so each ratio has one answer.
    Element divisor = choose(is_in_range, s, 1);
    Element of_generator = ratio(n, read_number(digest), divisor);
    Element of_key = ratio(n, r, divisor);
    Point sum;
    Point term = choose_point(is_key, *key, *group->generator);
    group->multiply(&sum, group->generator, &of_generator);
    group->multiply(&term, &term, &of_key);
    group->sum(&sum, &sum, &term);

    // The identity has x = 0, which r is not.
    return is_key & is_in_range & congruent(n, sum.x, r);
}

bool assigner_secp256k1_verify(const Point *key, const uint8_t digest[32],
                               const uint8_t signature[64]) {
    return verify(&SECP256K1, key, digest, signature);
}

bool assigner_p256_verify(const Point *key, const uint8_t digest[32], const uint8_t signature[64]) {
    return verify(&P256, key, digest, signature);
}

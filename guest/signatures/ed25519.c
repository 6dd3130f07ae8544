// Ed25519: decoding points, and verification.
#include <assert.h>
#include <assigner/hint.h>
#include <assigner/known.h>
#include <assigner/sha2.h>
#include <assigner/signatures.h>
#include <stdlib.h>

#include "../curves/edwards.h"
#include "bytes.h"

#define ORDER ASSIGNER_ED25519_SCALAR
#define ROOT_OF_MINUS_ONE 0x2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0uwb

typedef unsigned __int128 Half;

enum { HALF_BITS = 127 };

typedef struct {
    Element numerator;
    Element denominator;
} Fraction;

static Element power(Element base, Element exponent) {
    Element result = 1;
    for (; exponent; exponent >>= 1) {
        result = exponent & 1 ? mul(P25519, result, base) : result;
        base = mul(P25519, base, base);
    }
    return result;
}

// A root if there is one.
static Element root_candidate(Element square) {
    Element root = power(square, (P25519 + 3) / 8);
    return mul(P25519, root, root) == square ? root : mul(P25519, root, ROOT_OF_MINUS_ONE);
}

// A root of the fraction, or else of twice the fraction.
static void find_root(const Fraction *fraction, Element *root) {
    Element square = ratio(P25519, fraction->numerator, fraction->denominator);
    *root = root_candidate(square);
    if (mul(P25519, *root, *root) != square) {
        *root = root_candidate(add(P25519, square, square));
    }
}

// One answer: x^2 is a fraction whose denominator is never zero, as -1/d is not a square. Nor is 2,
// so unless the fraction is zero, either it or its double has roots, and the hint must show which.
// Of two roots, one is odd.
bool assigner_ed25519_decode(Point *point, const uint8_t encoding[32]) {
    Element p = P25519;
    Element y;
    read_little_endian(&y, encoding, sizeof y);
    bool is_odd = y >> 255;
    y = y << 1 >> 1;
    Element yy = mul(p, y, y);
    Fraction square = {mul(p, sub(p, yy, 1), D_DENOMINATOR),
                       sub(p, D_DENOMINATOR, mul(p, yy, MINUS_D_NUMERATOR))};
    Element root;
    ASSIGNER_HINT(find_root, &square, &root);
    Element shown = mul(p, mul(p, root, root), square.denominator);
    bool has_root = congruent(p, shown, square.numerator);
    bool shows_one_case = either(has_root, congruent(p, shown, mul(p, square.numerator, 2)));
    bool is_reduced = root < p;
    assert(is_reduced & shows_one_case);

    bool is_valid = has_root & (y < p) & !(is_odd & is_zero(root));
    Element x = choose((bool)(root & 1) == is_odd, root, sub(p, 0, root));
    *point = choose_point(is_valid, (Point){x, y}, IDENTITY);
    return is_valid;
}

// A constant that the size does not exceed.
static size_t capacity([[maybe_unused]] const void *message, size_t size) {
#ifdef __ASSIGNER__
    size_t extent = __assigner_extent(message);
    size = __assigner_bound(size);
    size = size < extent ? size : extent;
#endif
    return size;
}

static Element challenge(const uint8_t key[32], const void *message, size_t size,
                         const uint8_t signature[64]) {
    uint8_t *hashed = malloc(64 + capacity(message, size));
    assert(hashed);
    __builtin_memcpy(hashed, signature, 32);
    __builtin_memcpy(hashed + 32, key, 32);
    __builtin_memcpy(hashed + 64, message, size);
    uint8_t digest[64];
    assigner_sha512(digest, hashed, 64 + size);
    free(hashed);
    Element halves[2];
    read_little_endian(halves, digest, sizeof halves);
    Element shift = add(ORDER, ~(Element)0, 1);
    return add(ORDER, halves[0], mul(ORDER, halves[1], shift));
}

// Two numbers of HALF_BITS bits. The bit above the denominator is set if the fraction is negative.
typedef struct {
    Half numerator;
    Half denominator;
} ShortFraction;

// Euclid's algorithm, stopped halfway: the cofactor is at most the order over the remainder before.
static void find_fraction(const Element *k, ShortFraction *fraction) {
    Element remainders[2] = {ORDER, *k};
    Element cofactors[2] = {0, 1};
    bool is_negative = false;
    for (; remainders[1] >> HALF_BITS; is_negative = !is_negative) {
        Element quotient = remainders[0] / remainders[1];
        Element remainder = remainders[0] - quotient * remainders[1];
        Element cofactor = cofactors[0] + quotient * cofactors[1];
        remainders[0] = remainders[1];
        remainders[1] = remainder;
        cofactors[0] = cofactors[1];
        cofactors[1] = cofactor;
    }
    *fraction =
        (ShortFraction){(Half)remainders[1], (Half)cofactors[1] | (Half)is_negative << HALF_BITS};
}

// Whether [8]([S]B - R - [k]A) is the identity, with half the doublings: for k = w / v modulo the
// order, this tests v times the point (Antipa et al., "Accelerated verification of ECDSA
// signatures").
//
// One answer: the factor 8 leaves a point of the subgroup of prime order. There, multiplying by any
// v that the order does not divide gives the identity for the identity alone.
static bool equation_holds(Point key, Point commitment, Element s, Element k) {
    ShortFraction fraction;
    ASSIGNER_HINT(find_fraction, &k, &fraction);
    Element w = fraction.numerator << 1 >> 1;
    Element v = fraction.denominator << 1 >> 1;
    bool is_negative = fraction.denominator >> HALF_BITS;
    bool fraction_is_k =
        congruent(ORDER, mul(ORDER, v, k), choose(is_negative, sub(ORDER, 0, w), w));
    assert(fraction_is_k & !is_zero(v));

    key.x = choose(is_negative, sub(P25519, 0, key.x), key.x);
    Point right = __assigner_edwards_combine((Multiple[]){{commitment, v}, {key, w}}, 2, HALF_BITS);
    Element scalar = sub(ORDER, 0, mul(ORDER, v, s));
    Point gap;
    assigner_ed25519_multiply(&gap, &assigner_ed25519_generator, &scalar);
    assigner_ed25519_add(&gap, &gap, &right);

    // The points with x = 0 are the identity and that of order 2.
    return is_zero(__assigner_edwards_double(gap, COFACTOR_BITS - 1).x);
}

bool assigner_ed25519_verify(const uint8_t key[32], const void *message, size_t size,
                             const uint8_t signature[64]) {
    Point public_point;
    Point commitment;
    Element s;
    bool is_key = assigner_ed25519_decode(&public_point, key);
    // Anyone can sign anything for a key of small order.
    is_key &= !__assigner_edwards_has_small_order(public_point);
    bool is_commitment = assigner_ed25519_decode(&commitment, signature);
    read_little_endian(&s, signature + 32, sizeof s);
    Element k = challenge(key, message, size, signature);
    return is_key & is_commitment & (s < ORDER) & equation_holds(public_point, commitment, s, k);
}

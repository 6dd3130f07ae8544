// The curve BLS12-381: its groups, its pairing, hashing to it, and BLS signatures.
//
// A function that returns a verdict never fails, whatever bytes it is given. The others fail on a
// point that is not on its curve. Results may alias operands.
//
// Build with `-e bls12381`: over another field the circuit is far larger. Points are never
// compressed, and one with a coordinate that is not below the prime is not on its curve.
#ifndef ASSIGNER_BLS12_381_H
#define ASSIGNER_BLS12_381_H

#include <stdint.h>

#include "modular.h"

// Affine, on y^2 = x^3 + 4. The identity is (0, 1).
typedef struct {
    assigner_uint384 x, y;
} assigner_g1;

// x.c0, x.c1, y.c0, y.c1, on y^2 = x^3 + 4(1 + u). The identity is (0, 0, 1, 0).
typedef struct {
    assigner_uint384 lanes[4];
} assigner_g2;

// Lane 6i + 2j + k is the coefficient of w^i v^j u^k, where w^2 = v, v^3 = 1 + u and u^2 = -1.
// Each is taken modulo the prime. The identity is (1, 0, ..., 0).
typedef struct {
    assigner_uint384 lanes[12];
} assigner_gt;

// The domain of the basic scheme with signatures in G1.
#define ASSIGNER_BLS12381_BASIC_DOMAIN "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"

#ifdef __cplusplus
extern "C" {
#endif

extern const assigner_g1 assigner_bls12381_g1_generator;
extern const assigner_g2 assigner_bls12381_g2_generator;

// The group law is complete on the whole curve, and the scalar is any integer.
void assigner_bls12381_add(assigner_g1 *sum, const assigner_g1 *a, const assigner_g1 *b);
void assigner_bls12381_negate(assigner_g1 *result, const assigner_g1 *a);
void assigner_bls12381_multiply(assigner_g1 *result, const assigner_g1 *a,
                                const assigner_uint256 *scalar);

void assigner_bls12381_g2_add(assigner_g2 *sum, const assigner_g2 *a, const assigner_g2 *b);
void assigner_bls12381_g2_negate(assigner_g2 *result, const assigner_g2 *a);
void assigner_bls12381_g2_multiply(assigner_g2 *result, const assigner_g2 *a,
                                   const assigner_uint256 *scalar);

// Whether this is the identity or a point of the curve, with coordinates below the prime.
bool assigner_bls12381_contains(const assigner_g1 *a);
bool assigner_bls12381_g2_contains(const assigner_g2 *a);

// Whether it is also in the subgroup of prime order.
bool assigner_bls12381_in_g1(const assigner_g1 *p);
bool assigner_bls12381_in_g2(const assigner_g2 *q);

// The optimal ate pairing, as blst and crypto3's pair_reduced compute it. Fails unless q is in G2.
// It is the CUBE of the textbook value, and 1 if either point is the identity. It does not test
// that p is in G1, and ignores a part of p outside it: test a signature with in_g1, or use verify.
void assigner_bls12381_pair(assigner_gt *result, const assigner_g1 *p, const assigner_g2 *q);

// The product of `count` pairings, for far less than their separate cost. The count is a constant.
void assigner_bls12381_pair_product(assigner_gt *result, const assigner_g1 *p, const assigner_g2 *q,
                                    size_t count);

// What crypto3's `pair` returns: a Miller loop without the final exponentiation. NOT bilinear,
// so comparing two of these verifies no signature.
void assigner_bls12381_pair_unreduced(assigner_gt *result, const assigner_g1 *p,
                                      const assigner_g2 *q);

// Turns that, or a product of such values, into the pairing: the power 3(p^12 - 1)/r. Fails on 0.
void assigner_bls12381_final_exponentiation(assigner_gt *result, const assigner_gt *a);

// The product of any two elements of the field of degree 12.
void assigner_bls12381_gt_multiply(assigner_gt *result, const assigner_gt *a, const assigner_gt *b);

// RFC 9380's clear_cofactor(map_to_curve(u)), with u taken modulo the prime.
void assigner_bls12381_map_to_g1(assigner_g1 *result, const assigner_uint384 *u);

// RFC 9380's suite BLS12381G1_XMD:SHA-256_SSWU_RO_. The size may be private if its range is small,
// as in `size % 64`, and then costs as much as the longest.
void assigner_bls12381_hash_to_g1(assigner_g1 *result, const void *message, size_t size,
                                  const void *domain, size_t domain_size);

// Whether the signature is in G1, the key is in G2 and is not the identity, and they match.
// For an aggregate signature on one message, sum the keys with g2_add. That is safe only if each
// key's owner has proved possession of it.
bool assigner_bls12381_verify(const assigner_g1 *signature, const assigner_g2 *key,
                              const void *message, size_t size, const void *domain,
                              size_t domain_size);

// The same for a message that is already hashed to G1. False if `hashed` is not on the curve.
bool assigner_bls12381_verify_hashed(const assigner_g1 *signature, const assigner_g2 *key,
                                     const assigner_g1 *hashed);

#ifdef __cplusplus
}
#endif

#endif

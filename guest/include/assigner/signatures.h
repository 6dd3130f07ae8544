// Verification of signatures. Each verdict is exact for any bytes: a prover can neither make it
// true for a bad signature nor false for a good one, and no input makes a function fail.
//
// ECDSA and RSA take a digest. Hash the message in the circuit, or make the digest public: anyone
// can make up a digest and an ECDSA signature that match a given key.
#ifndef ASSIGNER_SIGNATURES_H
#define ASSIGNER_SIGNATURES_H

#include <assigner/curves.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// RFC 8032, 5.1.3. False, and the identity, unless the bytes are the canonical encoding of a point.
bool assigner_ed25519_decode(assigner_point *point, const uint8_t encoding[32]);

// RFC 8032, 5.1.7, with the equation [8][S]B = [8]R + [8][k]A. A verifier without the factor 8
// differs only where the key or R is outside the subgroup of prime order. False if either is not a
// canonical encoding, if S is not below the order, and, unlike the RFC, for a key of small order,
// for which anyone can sign. A private size costs as much as the longest that fits.
//
// A key's holder can also sign for its sums with the points of small order. Where one secret must
// have one key, decode the key and assert assigner_ed25519_in_subgroup.
bool assigner_ed25519_verify(const uint8_t key[32], const void *message, size_t size,
                             const uint8_t signature[64]);

// ECDSA (SEC 1, 4.1.4). The signature is r and then s, big-endian; both s and -s are accepted, so
// a signature is no unique identifier. False if the key is the identity or not on the curve, or if
// r or s is zero or not below the order. A key that is a constant is far cheaper than an input.
bool assigner_secp256k1_verify(const assigner_point *key, const uint8_t digest[32],
                               const uint8_t signature[64]);
bool assigner_p256_verify(const assigner_point *key, const uint8_t digest[32],
                          const uint8_t signature[64]);

// RSASSA-PKCS1-v1_5 (RFC 8017, 8.2.2) with the exponent 65537, on a SHA-256 digest. The modulus is
// big-endian. False if it is even or has fewer than 2048 bits, or if the signature is not below it.
bool assigner_rsa2048_verify(const uint8_t modulus[256], const uint8_t digest[32],
                             const uint8_t signature[256]);

#ifdef __cplusplus
}
#endif

#endif

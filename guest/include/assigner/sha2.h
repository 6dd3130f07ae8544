// SHA-256 and SHA-512, as FIPS 180-4 defines them. A digest may overlap its message.
#ifndef ASSIGNER_SHA2_H
#define ASSIGNER_SHA2_H

#include <stddef.h>
#include <stdint.h>

#include "modular.h"

#ifdef __cplusplus
extern "C" {
#endif

// A size that is not a constant costs as much as the longest message that its range and the
// allocation allow.
void assigner_sha256(uint8_t digest[32], const void *message, size_t size);
void assigner_sha512(uint8_t digest[64], const void *message, size_t size);

// The hash of the first `size` bytes of a buffer of `capacity` bytes, whatever the others hold.
// The capacity is a constant and sets the cost. Fails if the size exceeds it.
void assigner_sha256_prefix(uint8_t digest[32], const void *buffer, size_t size, size_t capacity);
void assigner_sha512_prefix(uint8_t digest[64], const void *buffer, size_t size, size_t capacity);

// The SHA-256 of 64 bytes, padding included, as zkLLVM's builtin packs them: each lane is 16 bytes,
// big-endian. Fails if a lane is 2^128 or more.
void assigner_sha256_blocks(assigner_uint256 digest[2], const assigner_uint256 a[2],
                            const assigner_uint256 b[2]);

// The same hash of two digests, each as its eight big-endian words: a node of a Merkle tree.
void assigner_sha256_pair(uint32_t digest[8], const uint32_t left[8], const uint32_t right[8]);

// The compression functions, on a block that is already in words, and the states to start from.
void assigner_sha256_compress(uint32_t state[8], const uint32_t words[16]);
void assigner_sha512_compress(uint64_t state[8], const uint64_t words[16]);
extern const uint32_t assigner_sha256_initial[8];
extern const uint64_t assigner_sha512_initial[8];

#ifdef __cplusplus
}
#endif

#endif

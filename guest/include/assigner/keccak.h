// Keccak-256, as Ethereum uses it, and SHA3-256 and the permutation of FIPS 202.
#ifndef ASSIGNER_KECCAK_H
#define ASSIGNER_KECCAK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A size that is not a constant costs as much as the longest message that its range and the
// allocation allow. A digest may overlap its message.
void assigner_keccak256(uint8_t digest[32], const void *message, size_t size);
void assigner_sha3_256(uint8_t digest[32], const void *message, size_t size);

// Keccak-f[1600], in place. Lane (x, y) is at x + 5 * y.
void assigner_keccak_f(uint64_t lanes[25]);

#ifdef __cplusplus
}
#endif

#endif

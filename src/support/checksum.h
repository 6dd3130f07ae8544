// The checksum that is stored in new files: XXH3 of 64 bits, as `xxhsum -H3` prints it. It finds
// damage, not forgery.
#ifndef ASSIGNER_SUPPORT_CHECKSUM_H
#define ASSIGNER_SUPPORT_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

uint64_t checksum_bytes(const void *bytes, size_t size);

// The same for bytes that come in pieces.
typedef struct Checksum Checksum;

// NULL is out of memory.
Checksum *checksum_start(void);
void checksum_add(Checksum *checksum, const void *bytes, size_t size);

// Frees the checksum, which may be NULL.
uint64_t checksum_finish(Checksum *checksum);

#endif

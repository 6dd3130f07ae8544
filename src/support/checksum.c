#include "support/checksum.h"

// Inlined, so that users of the library need not link another.
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t checksum_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

Checksum *checksum_start(void) {
    XXH3_state_t *state = XXH3_createState();
    if (state) {
        (void)XXH3_64bits_reset(state);
    }
    return (Checksum *)state;
}

void checksum_add(Checksum *checksum, const void *bytes, size_t size) {
    (void)XXH3_64bits_update((XXH3_state_t *)checksum, bytes, size);
}

uint64_t checksum_finish(Checksum *checksum) {
    XXH3_state_t *state = (XXH3_state_t *)checksum;
    uint64_t value = state ? XXH3_64bits_digest(state) : 0;
    (void)XXH3_freeState(state);
    return value;
}

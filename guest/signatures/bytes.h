// Wide integers from bytes. They are little-endian in memory.
#ifndef ASSIGNER_GUEST_SIGNATURES_BYTES_H
#define ASSIGNER_GUEST_SIGNATURES_BYTES_H

#include <stddef.h>
#include <stdint.h>

static inline void read_little_endian(void *number, const uint8_t *bytes, size_t size) {
    __builtin_memcpy(number, bytes, size);
}

static inline void read_big_endian(void *number, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)number)[i] = bytes[size - 1 - i];
    }
}

#endif

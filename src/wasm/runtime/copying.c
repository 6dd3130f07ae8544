// In place of the C library's, which are long to compile and move four bytes at a time. Engines
// take long to start a memory.copy, but then run at the host's speed.
#include <stdint.h>
#include <string.h>

#ifdef __wasm__
#define BULK __attribute__((target("bulk-memory,bulk-memory-opt"), noinline))
#define LOOPING __attribute__((no_builtin("memcpy", "memmove", "memset")))

enum { WORTH_BULK = 128, WORD = sizeof(uint64_t) };

BULK void *memmove(void *to, const void *from, size_t size) {
    return __builtin_memmove(to, from, size);
}

BULK static void *fill(void *to, int byte, size_t size) {
    return __builtin_memset(to, byte, size);
}

LOOPING void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    if (size >= WORTH_BULK) {
        return memmove(to, from, size);
    }
    size_t done = 0;
    for (; done + WORD <= size; done += WORD) {
        __builtin_memcpy((char *)to + done, (const char *)from + done, WORD);
    }
    for (; done < size; done++) {
        ((char *)to)[done] = ((const char *)from)[done];
    }
    return to;
}

LOOPING void *memset(void *to, int byte, size_t size) {
    if (size >= WORTH_BULK) {
        return fill(to, byte, size);
    }
    const uint64_t word = (uint8_t)byte * (UINT64_MAX / UINT8_MAX);
    size_t done = 0;
    for (; done + WORD <= size; done += WORD) {
        __builtin_memcpy((char *)to + done, &word, WORD);
    }
    for (; done < size; done++) {
        ((char *)to)[done] = (char)byte;
    }
    return to;
}
#endif

// What memmove, memset and realloc become under a budget, when their size is not a constant.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { PIECE = 8 };

// Built into the interpreter. The first two take at most PIECE bytes, which may overlap.
void __assigner_move_short(void *to, const void *from, size_t size);
void __assigner_fill_short(void *to, int byte, size_t size);
size_t __assigner_allocation_size(void *block);

// Pieces start at multiples of PIECE in either direction, so aligned words move whole.
void *__assigner_pooled_memmove(void *to, const void *from, size_t size) {
    bool goes_down = (uintptr_t)to > (uintptr_t)from;
    char *target = to;
    const char *source = from;
    while (size) {
        size_t front = size < PIECE ? size : PIECE;
        size_t piece = goes_down ? (size - 1) % PIECE + 1 : front;
        size -= piece;
        size_t offset = goes_down ? size : 0;
        __assigner_move_short(target + offset, source + offset, piece);
        target += goes_down ? 0 : PIECE;
        source += goes_down ? 0 : PIECE;
    }
    return to;
}

void *__assigner_pooled_memset(void *to, int byte, size_t size) {
    while (size) {
        size_t piece = (size - 1) % PIECE + 1;
        size -= piece;
        __assigner_fill_short((char *)to + size, byte, piece);
    }
    return to;
}

// As in glibc, a request that fails keeps the old block, and a size of zero frees it.
void *__assigner_pooled_realloc(void *old, size_t size) {
    void *block = NULL;
    if (size || !old) {
        block = malloc(size); // NOLINT(clang-analyzer-optin.portability.UnixAPI)
        if (!block) {
            return NULL;
        }
        size_t held = old ? __assigner_allocation_size(old) : 0;
        __assigner_pooled_memmove(block, old, held < size ? held : size);
    }
    free(old);
    return block;
}

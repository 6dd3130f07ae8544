#include "support/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 1 << 10, LARGEST_BLOCK = 1 << 22 };

struct ArenaBlock {
    ArenaBlock *previous;
    size_t size;
    unsigned char bytes[];
};

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        return NULL;
    }
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->last || bytes > arena->last->size - arena->used) {
        size_t room = arena->last ? 2 * arena->last->size : SMALLEST_BLOCK;
        room = room < LARGEST_BLOCK ? room : LARGEST_BLOCK;
        room = room > bytes ? room : bytes;
        ArenaBlock *block = calloc(1, sizeof *block + room);
        if (!block) {
            return NULL;
        }
        block->previous = arena->last;
        block->size = room;
        *arena = (Arena){block, 0};
    }
    arena->used += bytes;
    return arena->last->bytes + arena->used - bytes;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(arena, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

bool arena_holds(const Arena *arena, const void *item) {
    const ArenaBlock *block = arena->last;
    while (block && (uintptr_t)item - (uintptr_t)block->bytes >= block->size) {
        block = block->previous;
    }
    return block != NULL;
}

void arena_clear(Arena *arena) {
    if (arena->last) {
        arena_free(&(Arena){arena->last->previous, 0});
        arena->last->previous = NULL;
        memset(arena->last->bytes, 0, arena->used);
        arena->used = 0;
    }
}

void arena_free(Arena *arena) {
    while (arena->last) {
        ArenaBlock *previous = arena->last->previous;
        free(arena->last);
        arena->last = previous;
    }
    arena->used = 0;
}

// Zeroed allocations that are freed together. An arena starts as {0}.
#ifndef ASSIGNER_SUPPORT_ARENA_H
#define ASSIGNER_SUPPORT_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *last;
    size_t used; // bytes of the last block
} Arena;

// Aligned to 8 bytes. All of these return NULL only when out of memory, even for a count of 0.
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
char *arena_text(Arena *arena, const char *text, size_t length);

#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

bool arena_holds(const Arena *arena, const void *item);

// Frees all that was allocated, and keeps some of the memory for what comes next.
void arena_clear(Arena *arena);

void arena_free(Arena *arena);

#endif

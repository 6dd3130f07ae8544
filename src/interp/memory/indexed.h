// An allocation that is indexed by unknown values is an array of words in the trace. Its bytes stay
// in use as a cache, so that accesses at constant addresses still fold.
#ifndef ASSIGNER_INTERP_MEMORY_INDEXED_H
#define ASSIGNER_INTERP_MEMORY_INDEXED_H

#include "interp/memory/memory.h"

// An unknown offset that is congruent to `residue` modulo `stride`, and lies from `first` to
// `last`, wherever the access happens.
typedef struct {
    Term term;
    uint64_t stride;
    uint64_t residue;
    uint64_t first; // itself congruent
    uint64_t last;
} Offset;

// Where the offset is out of bounds, these do something harmless.
Value indexed_read(Memory *memory, Allocation *allocation, Offset offset, uint32_t size);
void indexed_write(Memory *memory, Allocation *allocation, Term condition, Offset offset,
                   uint32_t size, Value value);

// Before using bytes, and after changing them. Both accept any allocation.
void indexed_refresh(Memory *memory, Allocation *allocation, uint64_t offset, uint32_t size);
void indexed_mark_written(Memory *memory, Allocation *allocation, uint64_t offset, uint32_t size);

void indexed_free(Indexed *indexed);

#endif

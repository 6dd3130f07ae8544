// The bytes of each allocation. A byte remembers the whole value that it is part of, so reading
// what was written costs nothing. Checks and unknown addresses are in access/.
#ifndef ASSIGNER_INTERP_MEMORY_MEMORY_H
#define ASSIGNER_INTERP_MEMORY_MEMORY_H

#include "interp/control/guard.h"
#include "ir/ir.h"

// A leaf. A pointer's bits are its address, and its origin is the number of the allocation that it
// was derived from, or 0. Integers carry an origin too, so that a pointer survives being one.
typedef struct {
    Term bits;
    Term origin;
} Value;

typedef VEC(Value) ValueList;

// Allocation n starts at address n * 2^32. Numbers are never reused.
enum { OFFSET_BITS = 32, MAX_ALLOCATIONS = 1 << 29, PAGE_BYTES = 256 };

typedef enum {
    ALLOCATION_CONSTANT,
    ALLOCATION_GLOBAL,
    ALLOCATION_STACK,
    ALLOCATION_HEAP
} AllocationKind;

typedef struct {
    Term value;
    uint32_t origin; // the low half of the term, which is all of it
    uint32_t index;  // of this byte in the value
} Byte;

typedef struct Indexed Indexed;

// Offsets, from `start` up to `end`. {0} is empty.
typedef struct {
    uint64_t start;
    uint64_t end;
} ByteRange;

typedef struct {
    uint32_t number;
    AllocationKind kind;
    Guard birth;
    bool needs_initializer;
    bool is_written; // since its initializer
    uint64_t capacity;
    Term size; // at most the capacity
    Term is_alive;
    Term is_out_of_scope; // of a variable whose block has been left
    VEC(Byte *) pages;    // NULL where all is zero
    Indexed *indexed;     // once it has been indexed by an unknown value
    // For a machine that records a unit; see units/recording.h.
    bool is_borrowed; // its bytes come from the caller's as they are needed
    bool is_measured; // something has depended on where it ends
    bool is_compared; // or on its being apart from another that is borrowed
    uint32_t loan;    // plus one
} Allocation;

typedef enum { TOUCH_READ, TOUCH_UPDATE, TOUCH_OVERWRITE } Touch;

// Supplies the bytes of borrowed allocations.
typedef struct Lender {
    void (*touch)(struct Lender *lender, Allocation *allocation, ByteRange bytes, Touch how);
    // Lowers `most` to a run that has all been supplied, or none of it. True in the second case,
    // where it is the answer of memory_run.
    bool (*find_run)(struct Lender *lender, Allocation *allocation, uint64_t offset,
                     uint64_t *most);
} Lender;

// Is told of each pointer that is stored.
typedef struct {
    void (*note)(void *context, const Allocation *holder, Term origin);
    void *context;
} PointerWatcher;

typedef struct {
    Trace *trace;
    Guards *guards;
    VEC(Allocation *) allocations; // by number; those that are gone for good may be missing
    uint32_t next_number;
    uint64_t bytes_in_pages;
    uint64_t most_bytes;
    bool has_made_up_pointer; // from an integer that came from no allocation
    uint64_t bytes_handled;   // a measure of work
    bool has_cut_pointer;     // some of one's bytes were read without the others, or with more
    Lender *lender;
    PointerWatcher watcher;
} Memory;

static inline void memory_note_store(const Memory *memory, const Allocation *holder, Value value) {
    if (memory->watcher.note && !num_is(value.origin, 0)) {
        memory->watcher.note(memory->watcher.context, holder, value.origin);
    }
}

void memory_free(Memory *memory);

// NULL on error. The capacity must be below 2^OFFSET_BITS.
Allocation *memory_allocate(Memory *memory, AllocationKind kind, Guard birth, uint64_t capacity);

// For one that no thread can reach any more.
void memory_release(Memory *memory, Allocation *allocation);

Allocation *memory_find(const Memory *memory, uint64_t number);

static inline Value allocation_address(uint32_t number) {
    return (Value){num_small((int64_t)number << OFFSET_BITS), num_small(number)};
}

// Offsets and sizes must lie within the capacity. Reading under NO_GUARD resolves nothing, and
// writing under it overwrites for every thread.
Value memory_read(Memory *memory, Allocation *allocation, Guard guard, uint64_t offset,
                  uint32_t size);
void memory_write(Memory *memory, Allocation *allocation, Guard guard, uint64_t offset,
                  uint32_t size, Value value);

// How many bytes from here, up to `most`, belong to one stored value or one run of zeros.
uint32_t memory_run(Memory *memory, Allocation *allocation, uint64_t offset, uint64_t most);

// How many bytes from here, up to `most`, have never been written.
uint64_t memory_blank(const Allocation *allocation, uint64_t offset, uint64_t most);

// The same as reading and writing, but past the array of an indexed allocation: for indexed.c.
Value memory_read_bytes(Memory *memory, const Allocation *allocation, Guard guard, uint64_t offset,
                        uint32_t size);
void memory_write_bytes(Memory *memory, Allocation *allocation, uint64_t offset, uint32_t size,
                        Value value);

static inline Value value_merge(Trace *trace, Term bit, Value if_set, Value if_clear) {
    return (Value){trace_merge(trace, bit, if_set.bits, if_clear.bits),
                   trace_merge(trace, bit, if_set.origin, if_clear.origin)};
}

static inline Value value_resolve(Guards *guards, Guard guard, Value value) {
    if (guard == NO_GUARD || (term_is_constant(value.bits) && term_is_constant(value.origin))) {
        return value;
    }
    return (Value){guard_resolve(guards, guard, value.bits),
                   guard_resolve(guards, guard, value.origin)};
}

static inline Value value_assign(Guards *guards, Guard guard, Guard scope, Value value, Value old) {
    return (Value){guard_assign(guards, guard, scope, value.bits, old.bits),
                   guard_assign(guards, guard, scope, value.origin, old.origin)};
}

#endif

// Memory as the program sees it: every access is checked, and happens for the current thread only.
#ifndef ASSIGNER_INTERP_ACCESS_ACCESS_H
#define ASSIGNER_INTERP_ACCESS_ACCESS_H

#include "interp/values/values.h"

// globals.c

// The allocation with this number, initialised, or NULL if there is none.
Allocation *machine_allocation(Machine *machine, uint64_t number);

// access.c

// These happen, and can fail, only where `condition` is set.
Value machine_load_bytes(Machine *machine, Term condition, Value pointer, uint32_t size,
                         uint64_t alignment);
void machine_store_bytes(Machine *machine, Term condition, Value pointer, uint32_t size,
                         uint64_t alignment, Value value);

// The allocation and offset of a constant pointer to `size` bytes, checked; otherwise NULL.
Allocation *machine_locate(Machine *machine, Value pointer, uint64_t size, bool writes,
                           uint64_t *offset);

// transfer.c

void machine_load(Machine *machine, Value pointer, const IrType *type, uint64_t alignment,
                  Value *leaves);
void machine_store(Machine *machine, Value pointer, const IrType *type, uint64_t alignment,
                   const Value *leaves);

// Appends a string whose bytes are constants, without its final zero. False if one is not.
bool machine_read_string(Machine *machine, Value pointer, size_t most, Text *text);

// blocks.c

// The two may overlap.
void machine_copy(Machine *machine, Value to, Value from, Term size);
void machine_fill(Machine *machine, Value to, Term byte, Term size);

// lifetime.c

Value machine_allocate(Machine *machine, AllocationKind kind, Term size);
void machine_deallocate(Machine *machine, Value pointer);

// For the current thread, where `condition` is set.
void machine_end_life(Machine *machine, Allocation *allocation, Term condition);

// The variable's block is entered, which clears it, or is left.
void machine_mark_scope(Machine *machine, Value pointer, bool is_entered);

// Frees the allocas from this one on, for the current thread or for all.
void machine_unwind_stack(Machine *machine, size_t first_alloca, bool for_all);

#endif

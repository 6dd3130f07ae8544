// Proves that loads from an array return what was stored, at O(log n) cost per access and without
// challenges from the verifier. The array starts as all zero.
#ifndef ASSIGNER_TRACE_PASSES_MEMORY_ARGUMENT_H
#define ASSIGNER_TRACE_PASSES_MEMORY_ARGUMENT_H

#include "trace/trace.h"

typedef struct {
    Term index;
    Term value;
    bool is_store;
} ArrayAccess;

// Set the first two members and zero the rest.
typedef struct {
    uint32_t array;
    uint32_t value_bits; // of the widest element
    VEC(ArrayAccess) accesses;
    Term last_advice;
} MemoryArgument;

void memory_argument_store(Trace *trace, MemoryArgument *argument, Term index, Term value);

// A guess of `bits` bits, which means nothing until the argument is closed.
Term memory_argument_load(Trace *trace, MemoryArgument *argument, Term index, uint32_t bits);

// Closes the argument, and starts it anew with the same stores, as array number `array`.
void memory_argument_restart(Trace *trace, MemoryArgument *argument, uint32_t array);

// Adds the requirements, and frees the argument.
void memory_argument_close(Trace *trace, MemoryArgument *argument);

#endif

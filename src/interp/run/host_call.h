// Host calls run outside the circuit, on the real values: hints, and printing.
//
// Such a call is recorded with a snapshot of the memory that it can reach, and is replayed on a
// machine of its own once the values are known. What it writes is lost, except a hint's output.
#ifndef ASSIGNER_INTERP_RUN_HOST_CALL_H
#define ASSIGNER_INTERP_RUN_HOST_CALL_H

#include "interp/run/intrinsic.h"

typedef struct {
    uint32_t number;
    AllocationKind kind;
    uint64_t capacity;
    size_t piece_count;
} SavedAllocation;

typedef struct {
    uint64_t offset;
    uint32_t size;
} SavedPiece;

// Prints for a function such as printf, given the leaves of the call's arguments.
typedef void Printer(Machine *machine, const IrInstruction *call, const Value *arguments,
                     int variant);

struct HostCall {
    const IrFunction *function; // of a hint
    Printer *print;             // otherwise
    const char *name;           // of the function that prints
    int variant;
    const IrInstruction *instruction;
    uint32_t site;
    uint32_t failures_before;
    uint32_t next_number;
    size_t argument_count;
    size_t output_argument; // the hint's output is `output_size` bytes behind it,
    uint64_t output_size;   // or if that is 0, its result
    VEC(SavedAllocation) allocations;
    VEC(SavedPiece) pieces;
    // The guard, and then pairs: bits and origin of each argument; for each allocation its size and
    // whether it is alive, and bits and origin of each of its pieces.
    TermList terms;
};

enum { HINT_WORD_BYTES = 8 };

// Calls function(input, output); `size` bytes of output come back, unconstrained.
void host_hint(Machine *machine, const IrFunction *function, Value input, Value output,
               uint64_t size);

// The same for any function, whose result comes back.
void host_hint_call(Machine *machine, const IrFunction *function, const ValueList *arguments,
                    Value *result);

void host_print(Call *call, Printer *print);

// Whether it is a hint of the program's, and not of the run-time library.
static inline bool host_call_is_own_hint(const Execution *execution, const HostCall *call) {
    return !call->print && !execution->sites.items[call->site].function->is_runtime;
}

// How many terms the call has, or had when it was recorded.
size_t host_call_term_count(const HostCall *call);

void host_call_free(HostCall *call);

#endif

// The entry's arguments and result in the host's memory.
#ifndef ASSIGNER_NATIVE_CALL_H
#define ASSIGNER_NATIVE_CALL_H

#include "inputs/inputs.h"

// Each slot is an allocation of its own and of its exact size, so that a sanitizer sees its end.
// There is one for each parameter, with its value or else what it points to, and one for the
// result. Starts as {0}.
typedef struct {
    const IrFunction *entry;
    Inputs inputs;
    VEC(void *) slots;
    VEC(size_t) sizes;
} NativeCall;

// Fills the slots from `inputs`.
MUST_USE bool native_call_prepare(NativeCall *call, Diag *diag);

// After the call: prints the result as the circuit's is printed.
MUST_USE bool native_call_print(const NativeCall *call, bool as_json, assigner_base base,
                                assigner_printer printer, Diag *diag);

void native_call_free(NativeCall *call);

#endif

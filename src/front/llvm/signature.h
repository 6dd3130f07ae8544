// A function's signature in the source, matched with what the ABI made of it.
#ifndef ASSIGNER_FRONT_LLVM_SIGNATURE_H
#define ASSIGNER_FRONT_LLVM_SIGNATURE_H

#include "front/llvm/shape.h"

typedef enum {
    PASS_DIRECTLY, // as a scalar of its own type, or as void
    PASS_IN_PIECES,
    PASS_BY_ADDRESS
} Passing;

enum { MOST_PIECES = 2 };

typedef struct {
    const char *name;
    Passing passing;
    const Shape *shape;   // of what a reference refers to; NULL for void
    const Shape *pointee; // of a pointer, or NULL
    bool points_to_void;
    bool is_slice;
    bool is_private; // in Rust; elsewhere the IR parameters have tags
    unsigned first;  // IR parameter
    unsigned count;
    uint64_t offsets[MOST_PIECES]; // of the pieces, in bytes
} SourceValue;

// How the user knows a function with #[circuit].
typedef struct {
    const char *path; // "ledger::books::total"
    const char *name; // without the crate
    Place place;
} RustName;

typedef struct {
    LLVMValueRef function;
    const RustName *rust; // if so, the function is its own adapter
    LLVMValueRef adapter; // NULL if none is needed
    SourceValue result;
    unsigned parameter_count;
    SourceValue *parameters;
} Signature;

// NULL unless there is debug information that accounts for the whole IR signature. For another ABI
// than that of x86-64, each value must be in one piece. A variadic function gets no more arguments.
Signature *signature_read(Loader *loader, LLVMValueRef function);

// The result's type, then the parameters'; none without debug information.
Nodes signature_types(Loader *loader, LLVMValueRef function);

bool has_x86_64_abi(LLVMModuleRef module);

// Why the function cannot be the entry, or NULL. Without a signature, the IR's own types would
// apply. `seen` starts empty, and spares later calls work.
const char *signature_refusal(Loader *loader, PointerMap *seen, LLVMValueRef function,
                              const Signature *signature);

// The struct whose bytes the function returns as other types, if its code shows one; or NULL.
LLVMTypeRef packed_result_type(LLVMValueRef function);

// Likewise, the struct whose last piece, at least, an IR parameter is.
LLVMTypeRef packed_parameter_type(LLVMValueRef function, unsigned index);

// Inline functions and templates' instances are many, and get an adapter only if marked.
bool may_be_entry(LLVMValueRef function);

#endif

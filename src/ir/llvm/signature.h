// A function's signature in the source, matched with what the x86-64 ABI made of it.
#ifndef ASSIGNER_IR_LLVM_SIGNATURE_H
#define ASSIGNER_IR_LLVM_SIGNATURE_H

#include "ir/llvm/shape.h"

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
    unsigned first;       // IR parameter
    unsigned count;
    uint64_t offsets[MOST_PIECES]; // of the pieces, in bytes
} SourceValue;

typedef struct {
    LLVMValueRef function;
    LLVMValueRef adapter; // NULL if none is needed
    SourceValue result;
    unsigned parameter_count;
    SourceValue *parameters;
} Signature;

// NULL unless there is debug information that accounts for the whole IR signature.
Signature *signature_read(Loader *loader, LLVMValueRef function);

// The N of "PATH=N;" in the function's TAG_LENGTHS or TAG_WIDTHS, or 0.
uint64_t tag_number(LLVMValueRef function, const char *tag, const char *path);

// Inline functions and templates' instances are many, and are entries only if marked.
bool may_be_entry(LLVMValueRef function);

#endif

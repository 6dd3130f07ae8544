// Which function of the run-time library does an operation of zkLLVM's dialect.
#ifndef ASSIGNER_FRONT_LLVM_BUILTINS_H
#define ASSIGNER_FRONT_LLVM_BUILTINS_H

#include "front/llvm/loader.h"

enum { BUILTIN_MOST_OPERANDS = 33, BUILTIN_NAME_SIZE = 48 };

// The function takes a pointer to the result first, unless that is an i1 or void. Then come the
// operands: an integer as an i64, a flag as an i1, a pointer as it is, and others by address.
typedef struct {
    char function[BUILTIN_NAME_SIZE];
    bool takes_record; // of the operands, a word each, in place of them
    unsigned count;
    LLVMValueRef operands[BUILTIN_MOST_OPERANDS];
    bool is_flag[BUILTIN_MOST_OPERANDS];
} Builtin;

// False if the instruction is no such operation, or has the wrong types for it.
bool builtin_find(const Loader *loader, LLVMValueRef instruction, Builtin *builtin);

// For a call that builtin_find left: what to call it in a refusal, or NULL if it is no builtin.
const char *builtin_refusal(Loader *loader, LLVMValueRef call);

#endif

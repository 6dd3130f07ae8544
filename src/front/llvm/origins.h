// Where each instruction came from, and how it was spelled.
#ifndef ASSIGNER_FRONT_LLVM_ORIGINS_H
#define ASSIGNER_FRONT_LLVM_ORIGINS_H

#include "front/llvm/loader.h"

typedef struct {
    Lexer text;
    Place place;
    const Place *function;
} Origin;

// From the text that the module was parsed from.
void origins_from_text(Loader *loader, LLVMModuleRef module, const char *path, Lexer text);

// For the functions that have none yet, from LLVM's printing of them. Their place is
// "FILE:@function", and the line counts the function's instructions.
void origins_from_printing(Loader *loader, LLVMModuleRef module);

// Tags the module's functions with the FILE above.
void origins_name_file(LLVMModuleRef module, const char *path);
void origins_name_function(LLVMValueRef function, const char *path);

// Removes the tags, so that the module can be printed.
void origins_untag(LLVMModuleRef module);

static inline Origin *origin_of(const Loader *loader, LLVMValueRef instruction) {
    return map_get(&loader->origins, instruction);
}

// From debug information if there is any, otherwise from the origin.
Place function_place(Loader *loader, LLVMValueRef function);
Place instruction_place(Loader *loader, LLVMValueRef instruction, Place of_function);

#endif

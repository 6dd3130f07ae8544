// The prover picks the inputs, so undefined behaviour is theirs to use. These passes make each case
// that the IR shows a failure, or give it the result that it has on x86-64. Sources go through them
// before the optimiser can build on what is undefined.
#ifndef ASSIGNER_FRONT_LLVM_HARDEN_H
#define ASSIGNER_FRONT_LLVM_HARDEN_H

#include "front/llvm/passes.h"

typedef VEC(LLVMValueRef) Instructions;

typedef struct {
    Loader *loader;
    LLVMModuleRef module;
    LLVMValueRef function;
    // As clang wrote it, so that each operation that runs is one that the source asked for.
    // Optimised code may compute poison and then not use it.
    bool is_literal;
    bool will_be_optimised;
    bool allows_overruns;
    bool is_trusted; // with its own variables, as Rust's library is; not with what it is given
    const IrSource *source;
} Hardener;

// What a call may touch, in the encoding of LLVM's `memory` attribute.
typedef enum { TOUCHES_NOTHING_VISIBLE = 12, TOUCHES_ARGUMENT = 15 } Touches;

// harden.c

// Calls one of src/intrinsics/undefined.c where the builder is. `result` is NULL for none. The
// optimiser can neither see into such a call nor drop it.
LLVMValueRef harden_call(const Hardener *hardener, const char *name, LLVMTypeRef result,
                         LLVMValueRef *arguments, unsigned count, Touches touches);

// Fails unless the value, or each lane, is below the limit; returns it with that narrower range.
LLVMValueRef harden_below(const Hardener *hardener, const char *name, LLVMValueRef value,
                          uint64_t limit);

// Gives the instructions between `before`, or the start of the block, and this one its origin.
void harden_share_origin(const Hardener *hardener, LLVMValueRef before, LLVMValueRef instruction);

static inline LLVMValueRef harden_word(const Hardener *hardener, uint64_t value) {
    return LLVMConstInt(LLVMInt64TypeInContext(hardener->loader->context), value, false);
}

// These two insert before the instruction, where the builder is.
void harden_index(const Hardener *hardener, LLVMValueRef instruction);
void harden_operation(const Hardener *hardener, LLVMValueRef instruction);

// harden_index.c: the array whose element the address is, written as a + i, or NULL.
LLVMTypeRef decayed_array(LLVMValueRef address);

// hide_steps.c: before and after the optimiser.
void steps_hide(Loader *loader, LLVMModuleRef module);
void steps_show(LLVMModuleRef module);

// thread_cleanups.c
void thread_cleanups(Loader *loader, LLVMValueRef function);

// Whether clang keeps here where to go after a block's cleanups.
bool is_destination_slot(LLVMValueRef pointer);

// harden_jumps.c

// The characters that LLVM appends to a name, to make it unique or in inlining.
#define SLOT_SUFFIX ".i0123456789"

typedef struct {
    LLVMValueRef slot;
    LLVMValueRef before; // here its block is entered, on a path that may miss its declaration
} Entrance;

typedef VEC(Entrance) Entrances;

// For slots without marks of lifetime. `declarations` gives a slot's, as an instruction.
Entrances find_entrances(const Hardener *hardener, const Instructions *slots,
                         const PointerMap *declarations);

// harden_locals.c
void harden_locals(const Hardener *hardener);

// Zeroes all of a slot, where the builder is.
void clear_slot(const Loader *loader, LLVMModuleRef module, LLVMValueRef slot);

// Whether an address in the variable goes anywhere but to a load, a store or the like.
bool local_escapes(LLVMValueRef pointer);

#define SCOPE_START "__assigner_scope_start"
#define SCOPE_END "__assigner_scope_end"

#endif

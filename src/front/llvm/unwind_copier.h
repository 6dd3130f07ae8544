// The state in which one variant is written, and what builds its instructions.
#ifndef ASSIGNER_FRONT_LLVM_UNWIND_COPIER_H
#define ASSIGNER_FRONT_LLVM_UNWIND_COPIER_H

#include "front/llvm/unwind.h"

typedef struct {
    Kinds possible;
    LLVMValueRef kind; // an i8
    LLVMValueRef pointer;
} Thrown;

typedef struct {
    LLVMBasicBlockRef old_from;
    LLVMBasicBlockRef from;
    LLVMValueRef landing; // the value of the landingpad
} Edge;

typedef struct {
    LLVMBasicBlockRef old;
    LLVMBasicBlockRef copy;
    VEC(Edge) edges;
    size_t depth; // of handlers, at its start
} Block;

// The variables of the handlers at one depth.
typedef struct {
    LLVMValueRef exception;
    LLVMValueRef outer; // what was innermost before
} Handler;

// The place after a setjmp.
typedef struct {
    LLVMValueRef call;
    Setjmps bit;
    LLVMValueRef mailbox;
    LLVMValueRef value;     // a phi
    LLVMValueRef is_second; // likewise
} Return;

// The block that all calls with the same targets go to when a jump comes.
typedef struct {
    Setjmps targets;
    LLVMValueRef first_call;
    LLVMValueRef mailbox; // a phi
} Dispatch;

typedef struct {
    Unwinder *unwinder;
    Loader *loader;
    LLVMBuilderRef builder;
    const Variant *variant;
    PointerMap *type_numbers; // by std::type_info, for the whole program
    PointerMap values;        // from the old to the new
    PointerMap slots;         // from an old value to the variable that holds it
    PointerMap block_of;
    VEC(Block *) blocks;
    LLVMBasicBlockRef start; // for what is added before the entry block
    LLVMValueRef at;         // the old instruction
    size_t depth;
    VEC(Handler) handlers; // by depth
    VEC(Dispatch) dispatches;
    VEC(Return) returns;
} Copier;

static inline LLVMTypeRef integer_type(const Copier *copier, unsigned bits) {
    return LLVMIntTypeInContext(copier->loader->context, bits);
}

static inline LLVMValueRef integer(const Copier *copier, unsigned bits, uint64_t value) {
    return LLVMConstInt(integer_type(copier, bits), value, false);
}

static inline LLVMValueRef null_pointer(const Copier *copier) {
    return LLVMConstNull(LLVMPointerTypeInContext(copier->loader->context, 0));
}

static inline LLVMBasicBlockRef new_block(const Copier *copier) {
    return LLVMAppendBasicBlockInContext(copier->loader->context, copier->variant->function, "");
}

static inline void go_on_in(const Copier *copier, LLVMBasicBlockRef block) {
    LLVMPositionBuilderAtEnd(copier->builder, block);
}

// Goes on where the condition holds, and returns the other block.
static inline LLVMBasicBlockRef build_if(const Copier *copier, LLVMValueRef condition) {
    LLVMBasicBlockRef then = new_block(copier);
    LLVMBasicBlockRef otherwise = new_block(copier);
    LLVMBuildCondBr(copier->builder, condition, then, otherwise);
    go_on_in(copier, then);
    return otherwise;
}

// Of guest/cxx/unwind.cpp, or built in.
static inline LLVMValueRef call_runtime(const Copier *copier, const char *name,
                                        LLVMValueRef *arguments, unsigned count) {
    LLVMValueRef function = LLVMGetNamedFunction(copier->loader->module, name);
    return LLVMBuildCall2(copier->builder, LLVMGlobalGetValueType(function), function, arguments,
                          count, "");
}

static inline LLVMValueRef new_variable(const Copier *copier, LLVMTypeRef type) {
    LLVMBasicBlockRef here = LLVMGetInsertBlock(copier->builder);
    go_on_in(copier, copier->start);
    LLVMValueRef variable = LLVMBuildAlloca(copier->builder, type, "");
    go_on_in(copier, here);
    return variable;
}

static inline LLVMValueRef value_of(const Copier *copier, LLVMValueRef old) {
    LLVMValueRef slot = map_get(&copier->slots, old);
    if (slot) {
        return LLVMBuildLoad2(copier->builder, LLVMTypeOf(old), slot, "");
    }
    LLVMValueRef value = map_get(&copier->values, old);
    return value ? value : old;
}

static inline LLVMValueRef operand(const Copier *copier, unsigned index) {
    return value_of(copier, LLVMGetOperand(copier->at, index));
}

static inline LLVMValueRef load_pointer(const Copier *copier, LLVMValueRef address) {
    return LLVMBuildLoad2(copier->builder, LLVMTypeOf(null_pointer(copier)), address, "");
}

// unwind_rewrite.c

// Ends the block with a return of what was thrown.
void return_thrown(const Copier *copier, Thrown thrown);

// unwind_jumps.c

// Fills `slots`, before any block of a function with a setjmp is copied.
void add_slots(Copier *copier);

LLVMValueRef copy_setjmp(Copier *copier);
void copy_longjmp(Copier *copier, const CallSite *site);

// Ends the block with the way on for a jump that has come to the site.
void build_jump(Copier *copier, const CallSite *site, LLVMValueRef mailbox);

// Fills the dispatch's block, once all setjmps have been copied.
void take_jumps(Copier *copier, Dispatch dispatch);

// For each instruction that is copied as it is, before the copy is inserted.
void widen_setjmp_test(const Copier *copier, LLVMValueRef test);

#endif

#include "kernels/emit/emitter.h"

#include <string.h>

LLVMTypeRef integer_type(const Emitter *e, unsigned bits) {
    return LLVMIntTypeInContext(e->context, bits);
}

Value word_constant(const Emitter *e, uint64_t value) {
    return LLVMConstInt(e->word, value & (UINT64_MAX >> (64 - e->word_bits)), false);
}

Value index_constant(const Emitter *e, uint64_t value) {
    return LLVMConstInt(e->index, value, false);
}

bool is_constant(Value value, uint64_t expected) {
    return LLVMIsAConstantInt(value) && LLVMConstIntGetZExtValue(value) == expected;
}

uint64_t bits_of(mpz_srcptr value, unsigned first, unsigned count) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < count; i++) {
        bits |= (uint64_t)mpz_tstbit(value, first + i) << i;
    }
    return bits;
}

uint64_t montgomery_factor(const Emitter *e) {
    uint64_t low = bits_of(e->modulus, 0, 64);
    uint64_t inverse = 1;
    // Newton's iteration doubles the correct bits each time.
    for (unsigned correct = 1; correct < 64; correct *= 2) {
        inverse *= 2 - low * inverse;
    }
    return -inverse;
}

void add_attribute(Emitter *e, Value function, const char *name, uint64_t value) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(e->context, kind, value));
}

Value begin_function(Emitter *e, const char *name, unsigned pointers, unsigned sizes,
                     Value *parameters) {
    LLVMTypeRef types[MAX_PARAMETERS];
    for (unsigned i = 0; i < pointers + sizes; i++) {
        types[i] = i < pointers ? e->pointer : e->index;
    }
    LLVMTypeRef type =
        LLVMFunctionType(LLVMVoidTypeInContext(e->context), types, pointers + sizes, false);
    Value function = LLVMAddFunction(e->module, name, type);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    add_attribute(e, function, "nounwind", 0);
    add_attribute(e, function, "norecurse", 0);
    if (e->target->architecture != ARCH_WASM && !target_is_gpu(e->target)) {
        add_attribute(e, function, "uwtable", 2); // so that profilers can walk the stack
        LLVMSetAlignment(function, 64);
    }
    LLVMAddTargetDependentFunctionAttr(function, "target-cpu", e->target->cpu);
    if (e->target->architecture == ARCH_AARCH64 && strcmp(e->target->cpu, "generic") == 0) {
        // The generic model is an in-order core, for which LLVM hoists products until they spill.
        LLVMAddTargetDependentFunctionAttr(function, "tune-cpu", "neoverse-v1");
    }
    if (strcmp(e->target->cpu, "generic-rv64") == 0) { // likewise
        LLVMAddTargetDependentFunctionAttr(function, "tune-cpu", "rocket");
    }
    if (*e->target->features) {
        LLVMAddTargetDependentFunctionAttr(function, "target-features", e->target->features);
    }
    LLVMGetParams(function, parameters);
    LLVMPositionBuilderAtEnd(e->builder, LLVMAppendBasicBlockInContext(e->context, function, ""));
    return function;
}

Value call_intrinsic(Emitter *e, const char *name, LLVMTypeRef overload, Value *arguments,
                     unsigned count) {
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    Value function = LLVMGetIntrinsicDeclaration(e->module, id, &overload, overload ? 1 : 0);
    return LLVMBuildCall2(e->builder, LLVMGlobalGetValueType(function), function, arguments, count,
                          "");
}

void call_function(Emitter *e, Value function, Value *arguments) {
    LLVMBuildCall2(e->builder, LLVMGlobalGetValueType(function), function, arguments,
                   LLVMCountParams(function), "");
}

Value offset_pointer(Emitter *e, Value pointer, Value index, unsigned bytes) {
    if (is_constant(index, 0)) {
        return pointer;
    }
    LLVMTypeRef item = LLVMArrayType2(integer_type(e, 8), bytes);
    return LLVMBuildInBoundsGEP2(e->builder, item, pointer, &index, 1, "");
}

Value current_function(const Emitter *e) {
    return LLVMGetBasicBlockParent(LLVMGetInsertBlock(e->builder));
}

Value stack_array(Emitter *e, LLVMTypeRef item, unsigned count) {
    LLVMBasicBlockRef current = LLVMGetInsertBlock(e->builder);
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(current_function(e));
    LLVMPositionBuilder(e->builder, entry, LLVMGetFirstInstruction(entry));
    // The builder takes the address space from the data layout: 5 on AMDGPU.
    Value room = LLVMBuildAlloca(e->builder, LLVMArrayType2(item, count), "");
    room = LLVMBuildPointerCast(e->builder, room, e->pointer, "");
    LLVMPositionBuilderAtEnd(e->builder, current);
    return room;
}

Value stack_elements(Emitter *e, unsigned count) {
    return stack_array(e, integer_type(e, 64), count * e->limbs);
}

Value constant_table(Emitter *e, const char *name, Value initializer) {
    Value table = LLVMGetNamedGlobal(e->module, name);
    if (!table) {
        table = LLVMAddGlobal(e->module, LLVMTypeOf(initializer), name);
        LLVMSetInitializer(table, initializer);
        LLVMSetGlobalConstant(table, true);
        LLVMSetLinkage(table, LLVMPrivateLinkage);
        LLVMSetAlignment(table, 8);
    }
    return LLVMConstPointerCast(table, e->pointer);
}

static LLVMBasicBlockRef new_block(const Emitter *e, const char *name) {
    return LLVMAppendBasicBlockInContext(e->context, current_function(e), name);
}

static Value start_phi(Emitter *e, Loop *loop, Value first) {
    Value phi = LLVMBuildPhi(e->builder, LLVMTypeOf(first), "");
    LLVMAddIncoming(phi, &first, &loop->before, 1);
    return phi;
}

void loop_begin(Emitter *e, Loop *loop, Value first, Value *values, unsigned count) {
    loop->before = LLVMGetInsertBlock(e->builder);
    loop->body = new_block(e, "loop");
    loop->carried_count = count;
    LLVMBuildBr(e->builder, loop->body);
    LLVMPositionBuilderAtEnd(e->builder, loop->body);
    loop->index = start_phi(e, loop, first);
    for (unsigned i = 0; i < count; i++) {
        values[i] = loop->carried[i] = start_phi(e, loop, values[i]);
    }
}

void loop_end(Emitter *e, Loop *loop, Value end, Value step, Value *values) {
    LLVMBasicBlockRef last = LLVMGetInsertBlock(e->builder);
    Value next = LLVMBuildNUWAdd(e->builder, loop->index, step, "");
    LLVMAddIncoming(loop->index, &next, &last, 1);
    for (unsigned i = 0; i < loop->carried_count; i++) {
        LLVMAddIncoming(loop->carried[i], &values[i], &last, 1);
    }
    LLVMBasicBlockRef after = new_block(e, "done");
    Value again = LLVMBuildICmp(e->builder, LLVMIntULT, next, end, "");
    LLVMBuildCondBr(e->builder, again, loop->body, after);
    LLVMPositionBuilderAtEnd(e->builder, after);
}

LLVMBasicBlockRef if_begin(Emitter *e, Value condition) {
    LLVMBasicBlockRef then = new_block(e, "then");
    LLVMBasicBlockRef after = new_block(e, "after");
    LLVMBuildCondBr(e->builder, condition, then, after);
    LLVMPositionBuilderAtEnd(e->builder, then);
    return after;
}

void if_end(Emitter *e, LLVMBasicBlockRef after) {
    LLVMBuildBr(e->builder, after);
    LLVMMoveBasicBlockAfter(after, LLVMGetInsertBlock(e->builder));
    LLVMPositionBuilderAtEnd(e->builder, after);
}

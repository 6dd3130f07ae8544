#include "kernels/emit/words.h"

Value load_word(Emitter *e, Value pointer, unsigned index) {
    Value address = offset_pointer(e, pointer, index_constant(e, index), e->word_bits / 8);
    return LLVMBuildLoad2(e->builder, e->word, address, "");
}

void load_words(Emitter *e, Value *words, Value pointer) {
    for (unsigned i = 0; i < e->words; i++) {
        words[i] = load_word(e, pointer, i);
    }
}

void store_words(Emitter *e, Value pointer, const Value *words) {
    for (unsigned i = 0; i < e->words; i++) {
        Value address = offset_pointer(e, pointer, index_constant(e, i), e->word_bits / 8);
        LLVMBuildStore(e->builder, words[i], address);
    }
}

static Value with_overflow(Emitter *e, const char *intrinsic, Value a, Value b, Value *flag) {
    Value pair = call_intrinsic(e, intrinsic, e->word, (Value[]){a, b}, 2);
    *flag = LLVMBuildExtractValue(e->builder, pair, 1, "");
    return LLVMBuildExtractValue(e->builder, pair, 0, "");
}

static Value portable_step(Emitter *e, const char *intrinsic, Value a, Value b, Value *carry) {
    Value carry_in = *carry;
    Value result = with_overflow(e, intrinsic, a, b, carry);
    if (carry_in) {
        Value second = NULL;
        Value widened = LLVMBuildZExt(e->builder, carry_in, e->word, "");
        result = with_overflow(e, intrinsic, result, widened, &second);
        *carry = LLVMBuildOr(e->builder, *carry, second, "");
    }
    return result;
}

static Value x86_step(Emitter *e, const char *intrinsic, Value a, Value b, Value *carry) {
    LLVMTypeRef byte = integer_type(e, 8);
    Value carry_in = *carry ? LLVMBuildZExt(e->builder, *carry, byte, "") : LLVMConstNull(byte);
    Value pair = call_intrinsic(e, intrinsic, NULL, (Value[]){carry_in, a, b}, 3);
    Value carry_out = LLVMBuildExtractValue(e->builder, pair, 0, "");
    *carry = LLVMBuildTrunc(e->builder, carry_out, integer_type(e, 1), "");
    return LLVMBuildExtractValue(e->builder, pair, 1, "");
}

Value add_word(Emitter *e, Value a, Value b, Value *carry) {
    return e->target->is_x86 ? x86_step(e, "llvm.x86.addcarry.64", a, b, carry)
                             : portable_step(e, "llvm.uadd.with.overflow", a, b, carry);
}

Value sub_word(Emitter *e, Value a, Value b, Value *borrow) {
    return e->target->is_x86 ? x86_step(e, "llvm.x86.subborrow.64", a, b, borrow)
                             : portable_step(e, "llvm.usub.with.overflow", a, b, borrow);
}

Product multiply_words(Emitter *e, Value a, Value b) {
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef wide = integer_type(e, 2 * e->word_bits);
    Value wide_a = LLVMBuildZExt(builder, a, wide, "");
    Value wide_b = LLVMBuildZExt(builder, b, wide, "");
    Value product = LLVMBuildNUWMul(builder, wide_a, wide_b, "");
    Value high = LLVMBuildLShr(builder, product, LLVMConstInt(wide, e->word_bits, false), "");
    Value low = LLVMBuildTrunc(builder, product, e->word, "");
    return (Product){low, LLVMBuildTrunc(builder, high, e->word, "")};
}

Value select_word(Emitter *e, Value condition, Value if_true, Value if_false) {
    Value chosen = LLVMBuildSelect(e->builder, condition, if_true, if_false, "");
    // Without this, the x86 back end turns some conditional moves into branches.
    static const char kind[] = "unpredictable";
    LLVMSetMetadata(chosen, LLVMGetMDKindIDInContext(e->context, kind, sizeof kind - 1),
                    LLVMMetadataAsValue(e->context, LLVMMDNodeInContext2(e->context, NULL, 0)));
    return chosen;
}

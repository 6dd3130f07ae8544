#include "kernels/emit/words.h"

Value or_zero(const Emitter *e, Value word) {
    return word ? word : word_constant(e, 0);
}

Value word_address(Emitter *e, Value pointer, unsigned index) {
    return offset_pointer(e, pointer, index_constant(e, index), e->word_bits / 8);
}

Value load_word(Emitter *e, Value pointer, unsigned index) {
    return LLVMBuildLoad2(e->builder, e->word, word_address(e, pointer, index), "");
}

void load_words(Emitter *e, Value *words, Value pointer) {
    for (unsigned i = 0; i < e->words; i++) {
        words[i] = load_word(e, pointer, i);
    }
}

void store_word(Emitter *e, Value pointer, unsigned index, Value word) {
    LLVMBuildStore(e->builder, or_zero(e, word), word_address(e, pointer, index));
}

void store_words(Emitter *e, Value pointer, const Value *words) {
    for (unsigned i = 0; i < e->words; i++) {
        store_word(e, pointer, i, words[i]);
    }
}

Value load_word_in_place(Emitter *e, Value pointer, unsigned index) {
    Value word = load_word(e, pointer, index);
    LLVMSetVolatile(word, e->target->architecture == ARCH_X86);
    return word;
}

Value constant_words(Emitter *e, const char *name, Value *words) {
    return constant_table(e, name, LLVMConstArray2(e->word, words, e->words));
}

Value operand_table(Emitter *e, const char *name, Value *words) {
    bool has_wide_immediates = e->word_bits < 64 || target_is_gpu(e->target);
    return has_wide_immediates ? NULL : constant_words(e, name, words);
}

Value modulus_word(Emitter *e, unsigned index) {
    long long value = LLVMConstIntGetSExtValue(e->p[index]);
    if (value == 0) {
        return NULL;
    }
    Value table = value == -1 ? NULL : operand_table(e, "modulus", e->p);
    return table ? load_word_in_place(e, table, index) : e->p[index];
}

Value multiply_wide(Emitter *e, Value a, Value b) {
    LLVMTypeRef wide = integer_type(e, 2 * e->word_bits);
    Value wide_a = LLVMBuildZExt(e->builder, a, wide, "");
    return LLVMBuildNUWMul(e->builder, wide_a, LLVMBuildZExt(e->builder, b, wide, ""), "");
}

Product split_wide(Emitter *e, Value wide) {
    Value shift = LLVMConstInt(LLVMTypeOf(wide), e->word_bits, false);
    Value low = LLVMBuildTrunc(e->builder, wide, e->word, "");
    Value high = LLVMBuildLShr(e->builder, wide, shift, "");
    return (Product){low, LLVMBuildTrunc(e->builder, high, e->word, "")};
}

Value select_word(Emitter *e, Value condition, Value if_true, Value if_false) {
    if (e->target->architecture == ARCH_RISCV) { // where a select is a branch
        Value mask = LLVMBuildSExt(e->builder, condition, e->word, "");
        Value change = LLVMBuildXor(e->builder, or_zero(e, if_true), or_zero(e, if_false), "");
        change = LLVMBuildAnd(e->builder, change, mask, "");
        return LLVMBuildXor(e->builder, or_zero(e, if_false), change, "");
    }
    Value chosen =
        LLVMBuildSelect(e->builder, condition, or_zero(e, if_true), or_zero(e, if_false), "");
    // Without this, the x86 back end turns some conditional moves into branches.
    static const char kind[] = "unpredictable";
    LLVMSetMetadata(chosen, LLVMGetMDKindIDInContext(e->context, kind, sizeof kind - 1),
                    LLVMMetadataAsValue(e->context, LLVMMDNodeInContext2(e->context, NULL, 0)));
    return chosen;
}

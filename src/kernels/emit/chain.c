// LLVM IR has no addition with carry, and each back end recognises a different way to spell one:
//
//   NVPTX, wasm32     one wide integer; on NVPTX nothing else becomes addc
//   x86-64 with BMI2  llvm.x86.addcarry
//   all others        the overflow intrinsics, word by word
//
// One wide integer will not do on x86-64: unless its width is a power of two, LLVM widens it and
// rebuilds the borrow from the extra words.
#include "kernels/emit/chain.h"

#include "kernels/emit/words.h"

static bool prefers_wide_integers(const Emitter *e) {
    return e->target->architecture == ARCH_NVPTX || e->target->architecture == ARCH_WASM;
}

static Value with_overflow(Emitter *e, const Chain *chain, Value a, Value b, Value *flag) {
    const char *name = chain->subtracts ? "llvm.usub.with.overflow" : "llvm.uadd.with.overflow";
    Value pair = call_intrinsic(e, name, e->word, (Value[]){a, b}, 2);
    *flag = LLVMBuildExtractValue(e->builder, pair, 1, "");
    return LLVMBuildExtractValue(e->builder, pair, 0, "");
}

static Value portable_step(Emitter *e, Chain *chain, Value a, Value b) {
    if (!chain->carry) {
        return with_overflow(e, chain, a, b, &chain->carry);
    }
    Value first = NULL;
    Value partial = is_constant(b, 0) ? a : with_overflow(e, chain, a, b, &first);
    Value carry_in = LLVMBuildZExt(e->builder, chain->carry, e->word, "");
    Value result = with_overflow(e, chain, partial, carry_in, &chain->carry);
    if (first) {
        chain->carry = LLVMBuildOr(e->builder, first, chain->carry, "");
    }
    return result;
}

// Gives the same instructions as the portable form, but they keep their order among the mulx.
static Value x86_step(Emitter *e, Chain *chain, Value a, Value b) {
    LLVMTypeRef byte = integer_type(e, 8);
    Value carry =
        chain->carry ? LLVMBuildZExt(e->builder, chain->carry, byte, "") : LLVMConstNull(byte);
    const char *name = chain->subtracts ? "llvm.x86.subborrow.64" : "llvm.x86.addcarry.64";
    Value pair = call_intrinsic(e, name, NULL, (Value[]){carry, a, b}, 3);
    carry = LLVMBuildExtractValue(e->builder, pair, 0, "");
    chain->carry = LLVMBuildTrunc(e->builder, carry, integer_type(e, 1), "");
    return LLVMBuildExtractValue(e->builder, pair, 1, "");
}

void chain_step(Emitter *e, Chain *chain, Value *result, Value a, Value b) {
    if (!a && !chain->subtracts) {
        a = b;
        b = NULL;
    }
    if (!b && !chain->carry && !chain->pending_count) {
        *result = a;
    } else if (prefers_wide_integers(e)) {
        chain->pending[chain->pending_count++] = (ChainLink){result, a, b};
    } else if (!a && !chain->subtracts) {
        *result = LLVMBuildZExt(e->builder, chain->carry, e->word, "");
        chain->carry = NULL;
    } else if (target_has_mulx(e->target)) {
        *result = x86_step(e, chain, or_zero(e, a), or_zero(e, b));
    } else {
        *result = portable_step(e, chain, or_zero(e, a), or_zero(e, b));
    }
}

static Value shift_by_words(Emitter *e, LLVMOpcode opcode, Value wide, unsigned words) {
    Value amount = LLVMConstInt(LLVMTypeOf(wide), (uint64_t)words * e->word_bits, false);
    return words ? LLVMBuildBinOp(e->builder, opcode, wide, amount, "") : wide;
}

static Value insert_word(Emitter *e, Value wide, Value word, unsigned index) {
    if (!word) {
        return wide;
    }
    Value part = LLVMBuildZExt(e->builder, word, LLVMTypeOf(wide), "");
    part = shift_by_words(e, LLVMShl, part, index);
    return LLVMIsNull(wide) ? part : LLVMBuildOr(e->builder, wide, part, "");
}

// Performs the pending steps as one operation on integers of `words` words.
static Value emit_pending(Emitter *e, const Chain *chain, unsigned words) {
    Value a = LLVMConstNull(integer_type(e, words * e->word_bits));
    Value b = a;
    for (unsigned i = 0; i < chain->pending_count; i++) {
        a = insert_word(e, a, chain->pending[i].a, i);
        b = insert_word(e, b, chain->pending[i].b, i);
    }
    Value wide = LLVMBuildBinOp(e->builder, chain->subtracts ? LLVMSub : LLVMAdd, a, b, "");
    for (unsigned i = 0; i < chain->pending_count; i++) {
        Value part = shift_by_words(e, LLVMLShr, wide, i);
        *chain->pending[i].result = LLVMBuildTrunc(e->builder, part, e->word, "");
    }
    return wide;
}

void chain_end(Emitter *e, Chain *chain) {
    if (chain->pending_count) {
        emit_pending(e, chain, chain->pending_count);
    }
}

Value chain_end_with_carry(Emitter *e, Chain *chain) {
    LLVMTypeRef bit = integer_type(e, 1);
    if (!chain->pending_count) {
        return chain->carry ? chain->carry : LLVMConstNull(bit);
    }
    // The carry lands in one more word, which takes fewer instructions than a wide overflow flag.
    Value wide = emit_pending(e, chain, chain->pending_count + 1);
    return LLVMBuildTrunc(e->builder, shift_by_words(e, LLVMLShr, wide, chain->pending_count), bit,
                          "");
}

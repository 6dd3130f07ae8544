// With one thread, an atomic operation is a load, an update and a store. Atomic loads and stores
// decode as ordinary ones, and fences are dropped there.
#include "front/llvm/passes.h"

static LLVMValueRef choose(LLVMBuilderRef builder, LLVMIntPredicate predicate, LLVMValueRef old,
                           LLVMValueRef operand) {
    return LLVMBuildSelect(builder, LLVMBuildICmp(builder, predicate, old, operand, ""), old,
                           operand, "");
}

static LLVMValueRef call_binary(const Loader *loader, const char *name, LLVMValueRef old,
                                LLVMValueRef operand) {
    return build_intrinsic_call(loader->builder, name, (LLVMValueRef[]){old, operand}, 2);
}

static LLVMValueRef count_round(LLVMBuilderRef builder, bool counts_up, LLVMValueRef old,
                                LLVMValueRef limit) {
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(old));
    LLVMValueRef one = LLVMConstInt(LLVMTypeOf(old), 1, false);
    LLVMValueRef next = LLVMBuildBinOp(builder, counts_up ? LLVMAdd : LLVMSub, old, one, "");
    // Counting down from zero wraps, and so reaches the limit too.
    LLVMValueRef wraps = LLVMBuildICmp(builder, LLVMIntUGE, counts_up ? old : next, limit, "");
    return LLVMBuildSelect(builder, wraps, counts_up ? zero : limit, next, "");
}

static LLVMValueRef update(const Loader *loader, LLVMAtomicRMWBinOp operation, LLVMValueRef old,
                           LLVMValueRef operand) {
    LLVMBuilderRef builder = loader->builder;
    switch (operation) {
    case LLVMAtomicRMWBinOpXchg:
        break;
    case LLVMAtomicRMWBinOpAdd:
        return LLVMBuildAdd(builder, old, operand, "");
    case LLVMAtomicRMWBinOpSub:
        return LLVMBuildSub(builder, old, operand, "");
    case LLVMAtomicRMWBinOpAnd:
        return LLVMBuildAnd(builder, old, operand, "");
    case LLVMAtomicRMWBinOpNand:
        return LLVMBuildNot(builder, LLVMBuildAnd(builder, old, operand, ""), "");
    case LLVMAtomicRMWBinOpOr:
        return LLVMBuildOr(builder, old, operand, "");
    case LLVMAtomicRMWBinOpXor:
        return LLVMBuildXor(builder, old, operand, "");
    case LLVMAtomicRMWBinOpMax:
        return choose(builder, LLVMIntSGT, old, operand);
    case LLVMAtomicRMWBinOpMin:
        return choose(builder, LLVMIntSLT, old, operand);
    case LLVMAtomicRMWBinOpUMax:
        return choose(builder, LLVMIntUGT, old, operand);
    case LLVMAtomicRMWBinOpUMin:
        return choose(builder, LLVMIntULT, old, operand);
    case LLVMAtomicRMWBinOpFAdd:
        return LLVMBuildFAdd(builder, old, operand, "");
    case LLVMAtomicRMWBinOpFSub:
        return LLVMBuildFSub(builder, old, operand, "");
    case LLVMAtomicRMWBinOpFMax:
        return call_binary(loader, "llvm.maxnum", old, operand);
    case LLVMAtomicRMWBinOpFMin:
        return call_binary(loader, "llvm.minnum", old, operand);
    case LLVMAtomicRMWBinOpFMaximum:
        return call_binary(loader, "llvm.maximum", old, operand);
    case LLVMAtomicRMWBinOpFMinimum:
        return call_binary(loader, "llvm.minimum", old, operand);
    case LLVMAtomicRMWBinOpUSubCond:
        return LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntUGE, old, operand, ""),
                               LLVMBuildSub(builder, old, operand, ""), old, "");
    case LLVMAtomicRMWBinOpUSubSat:
        return call_binary(loader, "llvm.usub.sat", old, operand);
    case LLVMAtomicRMWBinOpUIncWrap:
    case LLVMAtomicRMWBinOpUDecWrap:
        return count_round(builder, operation == LLVMAtomicRMWBinOpUIncWrap, old, operand);
    }
    return operand;
}

LLVMValueRef lower_atomic(Loader *loader, LLVMValueRef instruction) {
    bool is_exchange = LLVMIsAAtomicCmpXchgInst(instruction) != NULL;
    if (!is_exchange && !LLVMIsAAtomicRMWInst(instruction)) {
        return NULL;
    }
    LLVMBuilderRef builder = loader->builder;
    LLVMValueRef address = LLVMGetOperand(instruction, 0);
    LLVMValueRef operand = LLVMGetOperand(instruction, 1);
    LLVMValueRef old = LLVMBuildLoad2(builder, LLVMTypeOf(operand), address, "");
    LLVMValueRef result = old;
    LLVMValueRef updated = NULL;
    if (is_exchange) {
        LLVMValueRef is_equal = LLVMBuildICmp(builder, LLVMIntEQ, old, operand, "");
        updated = LLVMBuildSelect(builder, is_equal, LLVMGetOperand(instruction, 2), old, "");
        result = LLVMBuildInsertValue(builder, LLVMGetPoison(LLVMTypeOf(instruction)), old, 0, "");
        result = LLVMBuildInsertValue(builder, result, is_equal, 1, "");
    } else {
        updated = update(loader, LLVMGetAtomicRMWBinOp(instruction), old, operand);
    }
    LLVMSetAlignment(old, LLVMGetAlignment(instruction));
    LLVMSetAlignment(LLVMBuildStore(builder, updated, address), LLVMGetAlignment(instruction));
    return result;
}

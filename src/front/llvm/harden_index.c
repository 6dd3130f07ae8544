// An index stays in its array, and its offset does not wrap. That an access stays in its allocation
// is the interpreter's own check.
#include <llvm-c/Target.h>

#include "front/llvm/debug_info.h"
#include "front/llvm/harden.h"

// Bounds the walks, since unreachable code may compute a pointer from itself.
enum { LONGEST_CHAIN = 16 };

static bool is_zero(LLVMValueRef value) {
    return LLVMIsAConstantInt(value) && LLVMIsNull(value);
}

static bool is_step(LLVMValueRef value) {
    return LLVMIsAGetElementPtrInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

// The array whose element the address is, written as a[i], or NULL.
static LLVMTypeRef indexed_array(LLVMValueRef address) {
    LLVMTypeRef type = is_step(address) ? LLVMGetGEPSourceElementType(address) : NULL;
    return type && LLVMGetTypeKind(type) == LLVMArrayTypeKind && LLVMGetNumOperands(address) == 3 &&
                   is_zero(LLVMGetOperand(address, 1))
               ? type
               : NULL;
}

// Arithmetic on a `char *` may also lead from a member to its struct, as container_of does.
static bool may_leave_bytes(LLVMValueRef address) {
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    LLVMValueRef user = LLVMGetFirstUse(address) ? LLVMGetUser(LLVMGetFirstUse(address)) : NULL;
    bool is_accessed =
        LLVMIsALoadInst(user) || (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 1) == address);
    return type == LLVMInt8TypeInContext(LLVMGetTypeContext(type)) && !is_accessed;
}

LLVMTypeRef decayed_array(LLVMValueRef address) {
    LLVMValueRef start = LLVMGetOperand(address, 0);
    LLVMTypeRef array = indexed_array(start);
    return array && !may_leave_bytes(address) && LLVMGetNumOperands(address) == 2 &&
                   is_zero(LLVMGetOperand(start, 2)) &&
                   LLVMGetElementType(array) == LLVMGetGEPSourceElementType(address)
               ? array
               : NULL;
}

static bool promises_object(LLVMValueRef call, LLVMValueRef argument) {
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        if (LLVMGetOperand(call, i) == argument &&
            (LLVMGetCallSiteEnumAttribute(call, i + 1, attribute_kind("dereferenceable")) ||
             LLVMGetCallSiteEnumAttribute(call, i + 1,
                                          attribute_kind("dereferenceable_or_null")))) {
            return true;
        }
    }
    return false;
}

static bool is_reference(const Hardener *hardener, LLVMValueRef slot) {
    enum { VARIABLE_TYPE = 3 };
    Loader *loader = hardener->loader;
    EACH_VARIABLE_RECORD(record, hardener->function) {
        if (record.slot == slot) {
            unsigned tag =
                node_tag(bare_type(loader, node_operand(loader, record.variable, VARIABLE_TYPE)));
            return tag == DWARF_REFERENCE || tag == DWARF_RVALUE_REFERENCE;
        }
    }
    return false;
}

static bool returns_reference(const Hardener *hardener) {
    return builtin_attribute(hardener->function, LLVMAttributeReturnIndex, "dereferenceable") !=
           NULL;
}

// Whether there must be an element at the address, which may otherwise be the array's end. Binding
// a reference counts, which is how std::array hands out its elements.
static bool needs_element(const Hardener *hardener, LLVMValueRef address, unsigned depth) {
    EACH_USE(use, address) {
        LLVMValueRef user = LLVMGetUser(use);
        bool needs = LLVMIsALoadInst(user) ||
                     ((LLVMIsAAtomicRMWInst(user) || LLVMIsAAtomicCmpXchgInst(user)) &&
                      LLVMGetOperand(user, 0) == address);
        if (LLVMIsAMemIntrinsic(user)) {
            // A copy of no bytes may start at the end.
            needs =
                LLVMIsAConstantInt(LLVMGetOperand(user, 2)) && !is_zero(LLVMGetOperand(user, 2));
        } else if (LLVMIsAStoreInst(user)) {
            needs = LLVMGetOperand(user, 1) == address ||
                    is_reference(hardener, LLVMGetOperand(user, 1));
        } else if (LLVMIsAGetElementPtrInst(user)) {
            needs = depth < LONGEST_CHAIN && is_zero(LLVMGetOperand(user, 1)) &&
                    needs_element(hardener, user, depth + 1);
        } else if (LLVMIsAReturnInst(user)) {
            needs = returns_reference(hardener);
        } else if (LLVMIsACallInst(user) || LLVMIsAInvokeInst(user)) {
            needs = promises_object(user, address);
        }
        if (needs) {
            return true;
        }
    }
    return false;
}

static bool is_whole_allocation(LLVMTypeRef array, LLVMValueRef start) {
    return (LLVMIsAAllocaInst(start) && LLVMGetAllocatedType(start) == array) ||
           (LLVMIsAGlobalVariable(start) && LLVMGlobalGetValueType(start) == array);
}

// An array of no or one element may be the open end of a struct, unless a member follows it.
static bool is_flexible(const Hardener *hardener, LLVMTypeRef array, LLVMValueRef start) {
    LLVMTypeRef owner = is_step(start) ? LLVMGetGEPSourceElementType(start) : NULL;
    bool is_followed = owner && LLVMGetTypeKind(owner) == LLVMStructTypeKind &&
                       LLVMGetNumOperands(start) == 3 &&
                       LLVMIsAConstantInt(LLVMGetOperand(start, 2));
    unsigned next =
        is_followed ? (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(start, 2)) + 1 : 0;
    // Clang writes padding at the end as bytes.
    is_followed = is_followed && next < LLVMCountStructElementTypes(owner) &&
                  (next + 1 < LLVMCountStructElementTypes(owner) ||
                   LLVMGetTypeKind(LLVMStructGetTypeAtIndex(owner, next)) != LLVMArrayTypeKind);
    // std::array passes its member on by reference, and indexes that.
    bool stands_alone = is_whole_allocation(array, start) ||
                        (LLVMIsALoadInst(start) && returns_reference(hardener));
    return LLVMGetArrayLength2(array) <= (is_followed || stands_alone ? 0 : 1);
}

static bool is_word(LLVMValueRef index) {
    return LLVMGetTypeKind(LLVMTypeOf(index)) == LLVMIntegerTypeKind &&
           LLVMGetIntTypeWidth(LLVMTypeOf(index)) == IR_POINTER_BITS;
}

// No type is 4 GB long, so the offset of such an index cannot wrap.
static bool is_narrow(LLVMValueRef index) {
    if (LLVMIsAConstantInt(index)) {
        long long value = LLVMConstIntGetSExtValue(index);
        return value >= INT32_MIN && value <= INT32_MAX;
    }
    return (LLVMIsAZExtInst(index) || LLVMIsASExtInst(index)) &&
           LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(index, 0))) <= 32;
}

// Whether the last index is now known to be within an array.
static bool keep_in_array(const Hardener *hardener, LLVMValueRef address) {
    LLVMValueRef start = LLVMGetOperand(address, 0);
    LLVMTypeRef array = indexed_array(address);
    if (!array && (array = decayed_array(address))) {
        start = LLVMGetOperand(start, 0);
    }
    unsigned last = (unsigned)LLVMGetNumOperands(address) - 1;
    LLVMValueRef index = LLVMGetOperand(address, last);
    if (!array || !is_word(index) || is_zero(index) || is_flexible(hardener, array, start) ||
        (is_whole_allocation(array, start) && is_narrow(index) && !hardener->will_be_optimised &&
         !hardener->loader->job->native)) {
        return false;
    }
    uint64_t limit = LLVMGetArrayLength2(array) + !needs_element(hardener, address, 0);
    LLVMSetOperand(address, last, harden_below(hardener, "__assigner_check_index", index, limit));
    return true;
}

static void keep_from_wrapping(const Hardener *hardener, LLVMValueRef address) {
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(hardener->module);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(address); i++) {
        LLVMValueRef index = LLVMGetOperand(address, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            if (!LLVMIsAConstantInt(index)) {
                return;
            }
            type = LLVMStructGetTypeAtIndex(type, (unsigned)LLVMConstIntGetZExtValue(index));
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        if (is_word(index) && !is_narrow(index) && LLVMTypeIsSized(type) &&
            LLVMGetTypeKind(type) != LLVMScalableVectorTypeKind &&
            LLVMABISizeOfType(layout, type) > 1) {
            LLVMValueRef arguments[] = {index,
                                        harden_word(hardener, LLVMABISizeOfType(layout, type))};
            harden_call(hardener, "__assigner_check_offset", NULL, arguments, 2,
                        TOUCHES_NOTHING_VISIBLE);
        }
    }
}

void harden_index(const Hardener *hardener, LLVMValueRef instruction) {
    if (hardener->is_literal) {
        if (LLVMIsAGetElementPtrInst(instruction) &&
            (hardener->allows_overruns || !keep_in_array(hardener, instruction))) {
            keep_from_wrapping(hardener, instruction);
        }
        return;
    }
    // Optimised code computes addresses that it will not use, so the check waits for the access.
    bool is_store = LLVMIsAStoreInst(instruction) != NULL;
    LLVMValueRef address =
        is_store || LLVMIsALoadInst(instruction) ? LLVMGetOperand(instruction, is_store) : NULL;
    for (unsigned i = 0; i < LONGEST_CHAIN && LLVMIsAGetElementPtrInst(address); i++) {
        keep_from_wrapping(hardener, address);
        address = LLVMGetOperand(address, 0);
    }
}

// Turns operations on points, and zkLLVM's intrinsics, into calls of the run-time library.
//
// The library takes field elements by address, so each operation gets a thunk that puts them in
// memory. That memory ends with the thunk's frame.
#include "front/llvm/builtins.h"
#include "front/llvm/origins.h"
#include "front/llvm/passes.h"

enum { SLOT_ALIGNMENT = 16 };

static LLVMValueRef new_slot(const Loader *loader, LLVMTypeRef type) {
    LLVMValueRef slot = LLVMBuildAlloca(loader->builder, type, "");
    LLVMSetAlignment(slot, SLOT_ALIGNMENT);
    return slot;
}

static void store(const Loader *loader, LLVMValueRef value, LLVMValueRef address) {
    LLVMSetAlignment(LLVMBuildStore(loader->builder, value, address), 1);
}

static bool is_by_address(const Loader *loader, LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind || dialect_type_of(loader, type);
}

static LLVMValueRef pass(const Loader *loader, LLVMValueRef value, bool is_flag) {
    LLVMTypeRef type = LLVMTypeOf(value);
    if (is_by_address(loader, type)) {
        LLVMValueRef slot = new_slot(loader, type);
        store(loader, value, slot);
        return slot;
    }
    if (is_flag) {
        return LLVMBuildICmp(loader->builder, LLVMIntNE, value, LLVMConstNull(type), "");
    }
    LLVMTypeRef word = LLVMInt64TypeInContext(loader->context);
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind
               ? value
               : LLVMBuildZExtOrBitCast(loader->builder, value, word, "");
}

static LLVMValueRef record_of(const Loader *loader, const LLVMValueRef *values, unsigned count) {
    LLVMTypeRef word = LLVMInt64TypeInContext(loader->context);
    LLVMValueRef record = new_slot(loader, LLVMArrayType2(word, count));
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef index = LLVMConstInt(word, i, false);
        store(loader, values[i], LLVMBuildGEP2(loader->builder, word, record, &index, 1, ""));
    }
    return record;
}

static LLVMTypeRef type_taking(LLVMTypeRef result, const LLVMValueRef *values, unsigned count) {
    LLVMTypeRef types[BUILTIN_MOST_OPERANDS + 1];
    for (unsigned i = 0; i < count; i++) {
        types[i] = LLVMTypeOf(values[i]);
    }
    return LLVMFunctionType(result, types, count, false);
}

static LLVMValueRef call_named(const Loader *loader, const char *name, LLVMTypeRef result,
                               LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef type = type_taking(result, arguments, count);
    LLVMValueRef function = LLVMGetNamedFunction(loader->module, name);
    function = function ? function : LLVMAddFunction(loader->module, name, type);
    return LLVMBuildCall2(loader->builder, type, function, arguments, count, "");
}

static void build_thunk(const Loader *loader, LLVMValueRef thunk, const Builtin *builtin) {
    LLVMBuilderRef builder = loader->builder;
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(loader->context, thunk, ""));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(thunk));
    LLVMValueRef slot = is_by_address(loader, result) ? new_slot(loader, result) : NULL;
    LLVMValueRef arguments[BUILTIN_MOST_OPERANDS + 1] = {slot};
    LLVMValueRef *operands = arguments + (slot != NULL);
    for (unsigned i = 0; i < builtin->count; i++) {
        operands[i] = pass(loader, LLVMGetParam(thunk, i), builtin->is_flag[i]);
    }
    if (builtin->takes_record) {
        operands[0] = record_of(loader, operands, builtin->count);
    }
    unsigned count = (slot != NULL) + (builtin->takes_record ? 1 : builtin->count);
    bool gives_flag = !slot && LLVMGetTypeKind(result) == LLVMIntegerTypeKind;
    LLVMValueRef call = call_named(loader, builtin->function,
                                   gives_flag ? LLVMInt1TypeInContext(loader->context)
                                              : LLVMVoidTypeInContext(loader->context),
                                   arguments, count);
    if (slot) {
        LLVMValueRef value = LLVMBuildLoad2(builder, result, slot, "");
        LLVMSetAlignment(value, 1);
        LLVMBuildRet(builder, value);
    } else {
        LLVMBuildRet(builder,
                     gives_flag ? LLVMBuildZExtOrBitCast(builder, call, result, "") : NULL);
    }
}

// Operations that differ only in the width of an integer get a thunk each.
static LLVMValueRef thunk_for(Loader *loader, const Builtin *builtin, LLVMTypeRef type) {
    Text name = {0};
    LLVMValueRef thunk = NULL;
    for (unsigned i = 0; !i || (thunk && LLVMGlobalGetValueType(thunk) != type); i++) {
        name.count = 0;
        text_printf(&name, "%s.thunk.%u", builtin->function, i);
        loader_require(loader, !name.failed);
        thunk = LLVMGetNamedFunction(loader->module, name.items);
    }
    if (!thunk) {
        thunk = LLVMAddFunction(loader->module, name.items, type);
        LLVMSetSection(thunk, RUNTIME_SECTION);
        origins_name_function(thunk, "runtime");
        build_thunk(loader, thunk, builtin);
    }
    text_free(&name);
    return thunk;
}

static void lower_builtin(Loader *loader, LLVMValueRef instruction, Builtin *builtin) {
    LLVMTypeRef type = type_taking(LLVMTypeOf(instruction), builtin->operands, builtin->count);
    LLVMValueRef thunk = thunk_for(loader, builtin, type);
    LLVMValueRef before = LLVMGetPreviousInstruction(instruction);
    lower_position_at(loader, instruction);
    lower_replace(
        loader, before, instruction,
        LLVMBuildCall2(loader->builder, type, thunk, builtin->operands, builtin->count, ""));
}

void lower_dialect(Loader *loader) {
    EACH_FUNCTION(function, loader->module) {
        EACH_INSTRUCTION(instruction, function) {
            Builtin builtin;
            if (builtin_find(loader, instruction, &builtin)) {
                lower_builtin(loader, instruction, &builtin);
            }
        }
    }
}

#include "front/llvm/harden.h"

#include "front/dialect/rewrite.h"
#include "front/llvm/origins.h"

// So that printed IR is not checked twice.
#define TAG_HARDENED "assigner-hardened"

LLVMValueRef harden_call(const Hardener *hardener, const char *name, LLVMTypeRef result,
                         LLVMValueRef *arguments, unsigned count, Touches touches) {
    LLVMTypeRef types[2] = {0};
    for (unsigned i = 0; i < count; i++) {
        types[i] = LLVMTypeOf(arguments[i]);
    }
    result = result ? result : LLVMVoidTypeInContext(hardener->loader->context);
    LLVMTypeRef type = LLVMFunctionType(result, types, count, false);
    Text symbol = {0};
    text_printf(&symbol, "%s", name);
    if (touches != TOUCHES_ARGUMENT) {
        char *suffix = LLVMPrintTypeToString(types[0]);
        text_printf(&symbol, ".%s", suffix);
        LLVMDisposeMessage(suffix);
    }
    loader_require(hardener->loader, !symbol.failed);
    LLVMValueRef callee = LLVMGetNamedFunction(hardener->module, symbol.items);
    if (!callee) {
        callee = LLVMAddFunction(hardener->module, symbol.items, type);
        attribute_add(callee, WHOLE_FUNCTION, "nounwind", 0);
        attribute_add(callee, WHOLE_FUNCTION, "nomerge", 0); // each keeps its own line
        attribute_add(callee, WHOLE_FUNCTION, "memory", touches);
        if (touches == TOUCHES_ARGUMENT) {
            attribute_add(callee, 1, "captures", 0); // none
        }
    }
    text_free(&symbol);
    return LLVMBuildCall2(hardener->loader->builder, type, callee, arguments, count, "");
}

LLVMValueRef harden_below(const Hardener *hardener, const char *name, LLVMValueRef value,
                          uint64_t limit) {
    if (LLVMIsAConstantInt(value) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64 &&
        LLVMConstIntGetZExtValue(value) < limit) {
        return value;
    }
    LLVMValueRef arguments[] = {value, harden_word(hardener, limit)};
    return harden_call(hardener, name, LLVMTypeOf(value), arguments, 2, TOUCHES_NOTHING_VISIBLE);
}

void harden_share_origin(const Hardener *hardener, LLVMValueRef before, LLVMValueRef instruction) {
    Origin *origin = origin_of(hardener->loader, instruction);
    for (LLVMValueRef at = LLVMGetPreviousInstruction(instruction); at != before;
         at = LLVMGetPreviousInstruction(at)) {
        map_set(hardener->loader, &hardener->loader->origins, at, origin);
    }
}

// The optimiser would take fresh memory for any value that suits it, a secret included.
static bool allocates(const char *name) {
    static const char *const names[] = {"malloc", "realloc", "aligned_alloc", "memalign", "valloc"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return has_prefix(name, "_Znw") || has_prefix(name, "_Zna");
}

static void remove_from_calls(LLVMValueRef function, const char *attribute) {
    EACH_USE(use, function) {
        LLVMValueRef call = LLVMGetUser(use);
        if (*callee_name(call) && LLVMGetCalledValue(call) == function) {
            LLVMRemoveCallSiteEnumAttribute(call, WHOLE_FUNCTION, attribute_kind(attribute));
        }
    }
}

// Takes away the promises that a program can break. The optimiser finds the true ones again.
static void withdraw_promises(LLVMValueRef function) {
    static const char *const promises[] = {"noreturn", "willreturn", "memory"};
    if (allocates(value_name(function))) {
        attribute_add(function, WHOLE_FUNCTION, "nobuiltin", 0);
        remove_from_calls(function, "builtin");
    }
    for (size_t i = 0; !LLVMIsDeclaration(function) && i < COUNT_OF(promises); i++) {
        LLVMRemoveEnumAttributeAtIndex(function, WHOLE_FUNCTION, attribute_kind(promises[i]));
        remove_from_calls(function, promises[i]);
    }
}

static void harden_function(const Hardener *hardener) {
    EACH_INSTRUCTION(instruction, hardener->function) {
        LLVMValueRef before = LLVMGetPreviousInstruction(instruction);
        lower_position_at(hardener->loader, instruction);
        harden_index(hardener, instruction);
        harden_share_origin(hardener, before, instruction);
        harden_operation(hardener, instruction);
    }
    if (!hardener->is_trusted) {
        harden_locals(hardener);
    }
    tag_set(hardener->function, WHOLE_FUNCTION, TAG_HARDENED, "");
}

void harden_module(Loader *loader, LLVMModuleRef module, const IrSource *source) {
    // Places that count a function's instructions must not count ours.
    if (!source->facts && !source->crates) {
        origins_from_printing(loader, module);
    }
    EACH_FUNCTION(function, module) {
        if (source->optimization) {
            withdraw_promises(function);
        }
        if (!LLVMIsDeclaration(function) && !tag_get(function, WHOLE_FUNCTION, TAG_HARDENED) &&
            !tag_get(function, WHOLE_FUNCTION, OUTLINED_CONSTANT)) {
            if (source->facts) {
                thread_cleanups(loader, function);
            }
            const char *file = source->crates ? function_place(loader, function).file : NULL;
            harden_function(&(Hardener){loader, module, function, is_unoptimised(function, source),
                                        source->optimization != 0, source->allows_overruns,
                                        file && ir_is_rust_library(file), source});
        }
    }
}

// Makes a linked program fit to be linked with src/runner.
#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "front/llvm/origins.h"
#include "front/llvm/passes.h"
#include "front/llvm/signature.h"

static Place program_place(const Loader *loader) {
    return (Place){loader->job->sources[0].path, 0, 0};
}

bool native_accepts(Loader *loader) {
    bool is_dialect = loader->stand_ins.are_needed;
    EACH_FUNCTION(function, loader->module) {
        is_dialect |= has_prefix(value_name(function), "llvm.assigner.");
    }
    return (!is_dialect && strcmp(LLVMGetDataLayoutStr(loader->module), NATIVE_LAYOUT) == 0) ||
           DIAG_FAIL(loader->diag, ASSIGNER_UNSUPPORTED, program_place(loader),
                     "IR %s cannot run natively; give the sources instead",
                     is_dialect ? "in zkLLVM's dialect" : "that is not for x86-64 Linux");
}

static LLVMValueRef find_entry(const Loader *loader) {
    const IrFunction *entry = loader->job->native->function;
    EACH_FUNCTION(function, loader->module) {
        const Signature *signature = map_get(&loader->signatures, function);
        const RustName *rust = signature ? signature->rust : NULL;
        if (entry->is_rust_entry ? rust && strcmp(rust->path, entry->source_name) == 0
                                 : strcmp(value_name(function), entry->name) == 0) {
            return signature && signature->adapter ? signature->adapter : function;
        }
    }
    return NULL;
}

static LLVMValueRef load_slot(const Loader *loader, LLVMValueRef slots, unsigned index) {
    LLVMTypeRef pointer = LLVMPointerTypeInContext(loader->context, 0);
    LLVMValueRef offset = LLVMConstInt(LLVMInt64TypeInContext(loader->context), index, false);
    return LLVMBuildLoad2(loader->builder, pointer,
                          LLVMBuildGEP2(loader->builder, pointer, slots, &offset, 1, ""), "");
}

static void add_caller(Loader *loader, LLVMValueRef entry) {
    LLVMBuilderRef builder = loader->builder;
    LLVMTypeRef pointer = LLVMPointerTypeInContext(loader->context, 0);
    LLVMValueRef caller = LLVMAddFunction(
        loader->module, "__assigner_native_call",
        LLVMFunctionType(LLVMVoidTypeInContext(loader->context), &pointer, 1, false));
    LLVMValueRef slots = LLVMGetParam(caller, 0);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(loader->context, caller, ""));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    unsigned count = LLVMCountParams(entry);
    LLVMValueRef *arguments = SCRATCH(loader, LLVMValueRef, count + 1);
    for (unsigned i = 0; i < count; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(entry, i));
        arguments[i] = load_slot(loader, slots, i);
        if (type != pointer) {
            arguments[i] = LLVMBuildLoad2(builder, type, arguments[i], "");
        }
    }
    LLVMValueRef result =
        LLVMBuildCall2(builder, LLVMGlobalGetValueType(entry), entry, arguments, count, "");
    if (LLVMGetTypeKind(LLVMTypeOf(result)) != LLVMVoidTypeKind) {
        LLVMBuildStore(builder, result, load_slot(loader, slots, count));
    }
    LLVMBuildRetVoid(builder);
}

static void export_constant(const Loader *loader, const char *name, LLVMValueRef value) {
    LLVMValueRef global = LLVMAddGlobal(loader->module, LLVMTypeOf(value), name);
    LLVMSetInitializer(global, value);
    LLVMSetGlobalConstant(global, true);
}

static void add_interface(const Loader *loader) {
    const Text *bytes = &loader->job->native->interface;
    export_constant(loader, "__assigner_native_interface",
                    LLVMConstStringInContext2(loader->context, bytes->items, bytes->count, true));
    export_constant(loader, "__assigner_native_interface_size",
                    LLVMConstInt(LLVMInt64TypeInContext(loader->context), bytes->count, false));
}

// The program's own main, malloc or exp must not become the runner's. C++ names stay, since the
// host's library has to see a replaced operator new.
static void hide(LLVMValueRef global, bool is_alias) {
    const char *name = value_name(global);
    if (!LLVMIsDeclaration(global) && !has_prefix(name, "llvm.") && !has_prefix(name, "_Z") &&
        LLVMGetLinkage(global) != LLVMPrivateLinkage &&
        LLVMGetLinkage(global) != LLVMAvailableExternallyLinkage) {
        LLVMSetLinkage(global, LLVMInternalLinkage);
        if (!is_alias) {
            LLVMSetComdat(global, NULL);
        }
    }
}

static void hide_definitions(LLVMModuleRef module) {
    EACH_FUNCTION(function, module) {
        hide(function, false);
    }
    EACH_GLOBAL(global, module) {
        hide(global, false);
    }
    EACH_ALIAS(alias, module) {
        hide(alias, true);
    }
}

// The calls that we build leave out what only machine code needs.
static void complete_call(LLVMValueRef call) {
    static const char *const PASSING[] = {"byval", "sret", "zeroext", "signext", "align"};
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    if (!callee || LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(call)) {
        return;
    }
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(callee));
    for (unsigned i = 1; i <= LLVMCountParams(callee); i++) {
        for (size_t k = 0; k < COUNT_OF(PASSING); k++) {
            LLVMAttributeRef attribute = builtin_attribute(callee, i, PASSING[k]);
            if (attribute) {
                LLVMAddCallSiteAttribute(call, i, attribute);
            }
        }
    }
}

static void complete_function(const Loader *loader, LLVMValueRef function) {
    enum { ASYNCHRONOUS = 2 };
    if (!builtin_attribute(function, WHOLE_FUNCTION, "uwtable")) {
        attribute_add(function, WHOLE_FUNCTION, "uwtable", ASYNCHRONOUS);
    }
    // Nothing has marked rustc's functions, or those of IR files.
    if (loader->job->native->checks_addresses) {
        attribute_add(function, WHOLE_FUNCTION, "sanitize_address", 0);
    }
    if (LLVMGetSubprogram(function)) {
        return;
    }
    EACH_INSTRUCTION(instruction, function) {
        LLVMInstructionSetDebugLoc(instruction, NULL);
        if (LLVMIsACallInst(instruction)) {
            complete_call(instruction);
        }
    }
}

Text *native_finish(Loader *loader) {
    LLVMModuleRef module = loader->module;
    LLVMValueRef entry = find_entry(loader);
    if (!entry || LLVMCountParams(entry) != loader->job->native->function->parameter_count) {
        diag_report(loader->diag, ASSIGNER_INTERNAL, program_place(loader), "the entry is lost");
        return NULL;
    }
    hide_definitions(module);
    add_caller(loader, entry);
    add_interface(loader);
    EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function)) {
            complete_function(loader, function);
        }
    }
    LLVMSetTarget(module, "x86_64-pc-linux-gnu");
    LLVMConsumeError(LLVMRunPasses(module, "globaldce", NULL, LLVMCreatePassBuilderOptions()));
    char *complaint = NULL;
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, &complaint)) {
        diag_report(loader->diag, ASSIGNER_INTERNAL, program_place(loader),
                    "the native program is invalid: %s", complaint);
        return NULL;
    }
    LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(module);
    Text *bitcode = KEEP(loader, Text, 1);
    bitcode->count = LLVMGetBufferSize(buffer);
    bitcode->items = keep_text(loader, LLVMGetBufferStart(buffer), bitcode->count);
    return bitcode;
}

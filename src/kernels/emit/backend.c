#include "kernels/emit/backend.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/LLJIT.h>
#include <string.h>

#include "kernels/emit/module.h"

static bool llvm_failed(char *message, Diag *diag) {
    diag_report(diag, ASSIGNER_INTERNAL, NOWHERE, "cannot compile the kernels: %s", message);
    LLVMDisposeMessage(message);
    return false;
}

static bool verify(LLVMModuleRef module, Diag *diag) {
    char *message = NULL;
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message)) {
        return llvm_failed(message, diag);
    }
    LLVMDisposeMessage(message);
    return true;
}

static bool print(LLVMModuleRef module, const Target *target, KernelFormat format, Text *output,
                  Diag *diag) {
    if (format == KERNEL_IR) {
        char *text = LLVMPrintModuleToString(module);
        text_append(output, text, strlen(text));
        LLVMDisposeMessage(text);
    } else {
        LLVMCodeGenFileType type = format == KERNEL_OBJECT ? LLVMObjectFile : LLVMAssemblyFile;
        LLVMMemoryBufferRef buffer = NULL;
        char *message = NULL;
        if (LLVMTargetMachineEmitToMemoryBuffer(target->machine, module, type, &message, &buffer)) {
            return llvm_failed(message, diag);
        }
        text_append(output, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
        LLVMDisposeMemoryBuffer(buffer);
    }
    return !output->failed || diag_out_of_memory(diag);
}

static bool generate(const KernelRequest *request, KernelFormat format, Text *output, Diag *diag) {
    Target target = {0};
    bool ok = target_open(&target, request->triple, request->cpu, diag);
    if (ok) {
        LLVMContextRef context = LLVMContextCreate();
        LLVMModuleRef module = emit_module(context, &target, request);
        ok = verify(module, diag) && print(module, &target, format, output, diag);
        LLVMDisposeModule(module);
        LLVMContextDispose(context);
    }
    target_close(&target);
    return ok;
}

static bool jit_ok(LLVMErrorRef error, Diag *diag) {
    if (error) {
        char *message = LLVMGetErrorMessage(error);
        diag_report(diag, ASSIGNER_UNSUPPORTED, NOWHERE, "cannot load the kernels: %s", message);
        LLVMDisposeErrorMessage(message);
    }
    return !error;
}

static void unload(void *jit) {
    if (jit) {
        LLVMConsumeError(LLVMOrcDisposeLLJIT(jit));
    }
}

static bool link_object(LLVMOrcLLJITRef jit, const Text *object, FieldKernels *kernels,
                        Diag *diag) {
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(object->items, object->count, "kernels");
    LLVMOrcExecutorAddress address = 0;
    if (!jit_ok(LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), buffer), diag) ||
        !jit_ok(LLVMOrcLLJITLookup(jit, &address, "field_table"), diag)) {
        return false;
    }
    *kernels = *(const FieldKernels *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
    return true;
}

// The JIT only links, so that it runs the very code that `generate` writes to files.
static void *load(mpz_srcptr modulus, const char *cpu, FieldKernels *kernels, Diag *diag) {
    KernelRequest request = {.modulus = modulus, .name = "field", .cpu = cpu, .table_only = true};
    Text object = {0};
    LLVMOrcLLJITRef jit = NULL;
    bool ok = generate(&request, KERNEL_OBJECT, &object, diag) &&
              jit_ok(LLVMOrcCreateLLJIT(&jit, NULL), diag) &&
              link_object(jit, &object, kernels, diag);
    text_free(&object);
    if (!ok) {
        unload(jit);
        return NULL;
    }
    return jit;
}

const KernelGenerator assigner_kernel_generator = {generate, load, unload};

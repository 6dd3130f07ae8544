// No IR pass runs, since the optimiser would fold our tables back into constants, which take four
// instructions a limb on AArch64. Where inlining pays, the emitter writes a body again.
#include "kernels/emit/backend.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/LLJIT.h>
#include <string.h>

#include "kernels/emit/header.h"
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
    if (format == ASSIGNER_KERNELS_LL) {
        char *text = LLVMPrintModuleToString(module);
        text_append(output, text, strlen(text));
        LLVMDisposeMessage(text);
    } else {
        LLVMCodeGenFileType type =
            format == ASSIGNER_KERNELS_OBJ ? LLVMObjectFile : LLVMAssemblyFile;
        LLVMMemoryBufferRef buffer = NULL;
        char *message = NULL;
        if (LLVMTargetMachineEmitToMemoryBuffer(target->machine, module, type, &message, &buffer)) {
            return llvm_failed(message, diag);
        }
        text_append(output, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
        LLVMDisposeMemoryBuffer(buffer);
    }
    return true;
}

static bool compile(const KernelRequest *request, const Target *target, KernelFormat format,
                    Text *output, Diag *diag) {
    if (format == ASSIGNER_KERNELS_OBJ && target->architecture == ARCH_NVPTX) {
        return DIAG_FAIL(
            diag, ASSIGNER_UNSUPPORTED, NOWHERE,
            "LLVM writes no objects for NVPTX; use --emit asm, and ptxas on the result");
    }
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = emit_module(context, target, request);
    bool ok = verify(module, diag) && print(module, target, format, output, diag);
    LLVMDisposeModule(module);
    LLVMContextDispose(context);
    return ok;
}

static bool generate(const KernelRequest *request, KernelFormat format, Text *output, Diag *diag) {
    Target target = {0};
    bool ok = target_open(&target, request->triple, request->cpu, diag);
    // IR holds no inline assembly, so that any tool can read it.
    target.has_adx = target.has_adx && format != ASSIGNER_KERNELS_LL;
    if (ok && format == ASSIGNER_KERNELS_HEADER) {
        write_header(output, &target, request);
    } else if (ok) {
        ok = compile(request, &target, format, output, diag);
    }
    target_close(&target);
    return ok && (!output->failed || diag_out_of_memory(diag));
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
    bool ok = generate(&request, ASSIGNER_KERNELS_OBJ, &object, diag) &&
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

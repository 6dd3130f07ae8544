// What the LLVM module offers to src/front.
#include <llvm-c/Support.h>

#include "front/llvm/origins.h"
#include "front/llvm/passes.h"
#include "support/llvm_module.h"

static void handle_diagnostic(LLVMDiagnosticInfoRef info, void *context) {
    Loader *loader = context;
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError && !loader->llvm_error.count) {
        char *description = LLVMGetDiagInfoDescription(info);
        text_printf(&loader->llvm_error, "%s", description);
        LLVMDisposeMessage(description);
    }
}

static void start(Loader *loader, IrJob *job) {
    enum { FOR_BUDGET = 2 }; // of the options, at their end
    static const char *const options[] = {
        "assigner",
        // Otherwise the parser verifies any module with debug information, and aborts if it is
        // invalid.
        "-disable-auto-upgrade-debug-info",
        // A loop stays the user's own: its line is in messages, and a CRC's table is dear.
        "-disable-loop-idiom-strlen", "-disable-loop-idiom-wcslen",
        "-disable-loop-idiom-hashrecognize",
        // Sinking what a loop's entry and its last block share gives the loop a second entry, and
        // then it cannot be swept.
        "-sink-common-insts=false",
        // Under a budget, a function that is not inlined has one set of pools for all its callers.
        "-inline-threshold=50", "-inlinehint-threshold=50"};
    LLVMParseCommandLineOptions(
        (int)COUNT_OF(options) - (job->sources[0].is_for_budget ? 0 : FOR_BUDGET), options, "");
    loader->job = job;
    loader->diag = &job->answer.diag;
    loader->context = LLVMContextCreate();
    loader->builder = LLVMCreateBuilderInContext(loader->context);
    LLVMContextSetDiagnosticHandler(loader->context, handle_diagnostic, loader);
}

static bool read_program(Loader *loader) {
    const IrJob *job = loader->job;
    LLVMModuleRef *modules = SCRATCH(loader, LLVMModuleRef, job->source_count);
    if (!read_sources(loader, modules)) {
        return false;
    }
    for (size_t i = 0; i < job->source_count; i++) {
        job->blame(i);
        if (job->sources[i].crates && !rust_link(loader, modules[i], &job->sources[i])) {
            return false;
        }
        note_bit_widths(loader, modules[i]);
    }
    apply_facts(loader, modules);
    protect_own_functions(loader, modules);
    for (size_t i = 0; i < job->source_count; i++) {
        job->blame(i);
        if (!read_marks(loader, modules[i], &job->sources[i])) {
            return false;
        }
        harden_module(loader, modules[i], &job->sources[i]);
        if (!optimize_module(loader, &modules[i], &job->sources[i])) {
            return false;
        }
    }
    return link_sources(loader, modules);
}

// What is linked may need lowering, and what is lowered may need linking.
static bool link_and_lower(Loader *loader, bool *has_runtime) {
    do {
        if (!link_runtime(loader, has_runtime)) {
            return false;
        }
        origins_from_printing(loader, loader->module);
    } while (lower_module(loader));
    return true;
}

static void decode(IrJob *job) {
    Loader loader = {0};
    bool has_runtime = false;
    start(&loader, job);
    if (!read_program(&loader) || !lower_prover_tags(&loader)) {
        return;
    }
    settle_waiting_marks(&loader);
    add_adapters(&loader);
    if (job->sources[0].is_for_budget) {
        link_request_pooled(&loader);
    }
    if (loader.stand_ins.are_needed) {
        lower_dialect(&loader);
    }
    if (!link_and_lower(&loader, &has_runtime) ||
        (request_unwinding(&loader) && !link_and_lower(&loader, &has_runtime)) ||
        !lower_unwinding(&loader)) {
        return;
    }
    if (job->sources[0].is_for_budget) {
        sink_addresses(&loader);
    }
    job->answer.result = decode_module(&loader);
}

static void print(IrJob *job) {
    Loader loader = {0};
    start(&loader, job);
    if (!read_program(&loader)) {
        return;
    }
    origins_untag(loader.module);
    LLVMSetTarget(loader.module, "assigner");
    char *printed = LLVMPrintModuleToString(loader.module);
    Text text = {0};
    stand_ins_respell(&loader.stand_ins, &text, (Lexer){printed, strchr(printed, '\0')});
    loader_require(&loader, !text.failed);
    job->answer.result = keep_text(&loader, text.items, text.count);
}

static void link_native(IrJob *job) {
    Loader loader = {0};
    start(&loader, job);
    if (!read_program(&loader) || !native_accepts(&loader) || !lower_prover_tags(&loader)) {
        return;
    }
    settle_waiting_marks(&loader);
    add_adapters(&loader);
    hide_math(&loader, loader.module);
    native_settle_locals(&loader);
    native_add_checks(&loader);
    job->answer.result = native_finish(&loader);
}

extern const IrTasks assigner_ir_tasks;
LLVM_MODULE_EXPORT const IrTasks assigner_ir_tasks = {decode, print, link_native};

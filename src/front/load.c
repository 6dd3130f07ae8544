#include <string.h>

#include "front/job.h"
#include "support/home.h"
#include "support/llvm_module.h"

static const IrTasks *find_tasks(size_t source_count, Diag *diag) {
    if (!source_count) {
        diag_report(diag, ASSIGNER_BAD_INPUT, NOWHERE, "no program was given");
        return NULL;
    }
    return llvm_module_find(IR_TASKS_TABLE, diag);
}

void ir_prepare(void) {
    Diag ignored = {0};
    find_tasks(1, &ignored);
}

IrModule *ir_link(const IrSource *sources, size_t count, Diag *diag) {
    const IrTasks *tasks = find_tasks(count, diag);
    Text runtime = {0};
    if (!tasks || !home_find(&runtime, "assigner_runtime.bc", diag)) {
        text_free(&runtime);
        return NULL;
    }
    Arena arena = {0};
    IrJob job = {.sources = sources, .source_count = count, .runtime_path = runtime.items};
    IrModule *module = ir_run_job(&job, tasks->decode, &arena, diag);
    text_free(&runtime);
    if (module) {
        module->arena = arena;
    } else {
        arena_free(&arena);
    }
    return module;
}

bool ir_print_linked(Text *text, const IrSource *sources, size_t count, Diag *diag) {
    const IrTasks *tasks = find_tasks(count, diag);
    Arena arena = {0};
    IrJob job = {.sources = sources, .source_count = count};
    const char *printed = tasks ? ir_run_job(&job, tasks->print, &arena, diag) : NULL;
    if (printed) {
        text_append(text, printed, strlen(printed));
    }
    arena_free(&arena);
    return printed && (!text->failed || diag_out_of_memory(diag));
}

bool ir_link_native(Text *bitcode, const IrSource *sources, size_t count, const NativeEntry *entry,
                    Diag *diag) {
    const IrTasks *tasks = find_tasks(count, diag);
    Arena arena = {0};
    IrJob job = {.sources = sources, .source_count = count, .native = entry};
    const Text *linked = tasks ? ir_run_job(&job, tasks->link_native, &arena, diag) : NULL;
    if (linked) {
        text_append(bitcode, linked->items, linked->count);
    }
    arena_free(&arena);
    return linked && (!bitcode->failed || diag_out_of_memory(diag));
}
